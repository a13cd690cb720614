import { useQueries } from '@tanstack/react-query';
import type { Course } from '../api/client';
import { listedCourseQuery } from '../api/listedCourses';
import { labelOf } from '../catalog/sections';

/** Reads some courses in one request, without polling. One that is removed, or has not loaded, is missing. */
export function useCoursesById(ids: string[]) {
  const loaded = useQueries({
    queries: [...new Set(ids)].map((id) => ({ ...listedCourseQuery(id), staleTime: 60_000, retryOnMount: false })),
  }).flatMap(({ data }) => data ?? []);
  const get = (id: string): Course | undefined => loaded.find(({ courseId }) => courseId === id);
  return {
    get,
    all: (some: string[]) => some.flatMap((id) => get(id) ?? []),
    label: (courseId: string) => labelOf(get(courseId) ?? { courseId }),
  };
}

export type Courses = ReturnType<typeof useCoursesById>;
