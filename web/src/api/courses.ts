import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { api, call } from './client';
import { ApiError } from './error';
import type { operations } from './schema';

export const seatsRefreshMs = 10_000;

export type CourseSearch = operations['searchCourses']['parameters']['query'];

export const searchCourses = (query: CourseSearch, signal: AbortSignal) =>
  call(api.GET('/api/v1/courses/search', { params: { query }, signal }));

export function useCourses(query: CourseSearch) {
  return useQuery({
    queryKey: ['courses', 'search', query],
    queryFn: ({ signal }) => searchCourses(query, signal),
    placeholderData: keepPreviousData,
    refetchInterval: seatsRefreshMs,
  });
}

export const noSuchCourse = () => new ApiError(404, { code: 'COURSE_NOT_FOUND', error: 'There is no such course' });

export async function loadCourse(courseId: string) {
  // Its address is the search's, so no course may have this id.
  if (courseId === 'search') throw noSuchCourse();
  return call(api.GET('/api/v1/courses/{courseId}', { params: { path: { courseId } } }));
}

export const courseQuery = (courseId: string) =>
  queryOptions({ queryKey: ['courses', 'one', courseId], queryFn: () => loadCourse(courseId) });

export const useCourse = (courseId: string) => useQuery({ ...courseQuery(courseId), refetchInterval: seatsRefreshMs });

export const useFacets = () =>
  useQuery({ queryKey: ['facets'], queryFn: () => call(api.GET('/api/v1/catalog')), staleTime: 60_000 });
