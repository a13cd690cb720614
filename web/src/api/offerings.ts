import { useQuery } from '@tanstack/react-query';
import { api, call, type Course } from './client';
import { seatsRefreshMs } from './courses';

async function loadSections(courseId: string, signal: AbortSignal): Promise<Course[]> {
  return (await call(api.GET('/api/v1/courses/{courseId}/offering', { params: { path: { courseId } }, signal })))
    .courses;
}

/** Every section of a course's offering, itself among them. A course with no code has none. */
export function useSections(course?: Course) {
  const courseId = course?.code && course.courseId;
  return useQuery({
    queryKey: ['courses', 'sections', courseId],
    queryFn: ({ signal }) => (courseId ? loadSections(courseId, signal) : []),
    refetchInterval: seatsRefreshMs,
  });
}
