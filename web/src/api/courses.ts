import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { api, call } from './client';
import type { operations } from './schema';

const seatsRefreshMs = 10_000;

export function useCourses(query: operations['searchCourses']['parameters']['query']) {
  return useQuery({
    queryKey: ['courses', 'search', query],
    queryFn: ({ signal }) => call(api.GET('/api/v1/courses/search', { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: seatsRefreshMs,
  });
}

export const courseQuery = (courseId: string) =>
  queryOptions({
    queryKey: ['courses', 'one', courseId],
    queryFn: () => call(api.GET('/api/v1/courses/{courseId}', { params: { path: { courseId } } })),
  });

export const useCourse = (courseId: string) => useQuery({ ...courseQuery(courseId), refetchInterval: seatsRefreshMs });

export const useFacets = () =>
  useQuery({ queryKey: ['facets'], queryFn: () => call(api.GET('/api/v1/catalog')), staleTime: 60_000 });
