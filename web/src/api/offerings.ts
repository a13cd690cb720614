import { useQuery } from '@tanstack/react-query';
import { offeredWith } from '../catalog/sections';
import type { Course } from './client';
import { searchCourses, seatsRefreshMs } from './courses';

async function loadSections(course: Course, signal: AbortSignal): Promise<Course[]> {
  const { content } = await searchCourses({ q: course.code, termId: course.termId, size: 200 }, signal);
  return content.filter((other) => offeredWith(other, course));
}

/** Every section of a course's offering, itself among them. A course with no code has none. */
export const useSections = (course?: Course) =>
  useQuery({
    queryKey: ['courses', 'sections', course?.termId, course?.code],
    queryFn: ({ signal }) => (course?.code ? loadSections(course, signal) : []),
    refetchInterval: seatsRefreshMs,
  });
