import type { Course } from '../api/client';
import { queryClient } from '../api/queryClient';
import { labelOf } from '../catalog/sections';

/** The first object with this course id and this field, anywhere in an answer. */
function findIn(data: unknown, courseId: string, field: keyof Course): object | undefined {
  if (typeof data !== 'object' || !data) return undefined;
  if ('courseId' in data && data.courseId === courseId && field in data) return data;
  for (const part of Object.values(data)) {
    const found = findIn(part, courseId, field);
    if (found) return found;
  }
  return undefined;
}

// A request outlasts the page that showed its course.
const known = new Map<string, string>();

export function rememberLabels(labels: Record<string, string> = {}) {
  for (const [courseId, label] of Object.entries(labels)) known.set(courseId, label);
}

/** What people call a course, from whatever the app has read. It asks the server nothing, so it works offline. */
export function labelOfId(courseId: string): string {
  const answers = queryClient.getQueriesData({}).map(([, data]) => data);
  const course = findIn(answers, courseId, 'meetings') as Course | undefined;
  if (course) known.set(courseId, labelOf(course));
  // A removed course is only in the student's list, by its name.
  return known.get(courseId) ?? (findIn(answers, courseId, 'courseName') as Course | undefined)?.courseName ?? courseId;
}
