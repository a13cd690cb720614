import { queryOptions } from '@tanstack/react-query';
import { api, call, type Course } from './client';
import { courseQuery, noSuchCourse } from './courses';

/** The server's limit on the ids of one request. */
export const mostAtOnce = 100;

/** Leaves out the courses that are unknown or removed. */
export const loadCourses = (id: string[], signal?: AbortSignal) =>
  call(api.GET('/api/v1/catalog/courses', { params: { query: { id } }, signal }));

interface Batch {
  ids: string[];
  courses: Promise<Course[]>;
}

let gathering: Batch | undefined;

/** It takes ids until the code that is running now has finished. */
function newBatch(): Batch {
  const ids: string[] = [];
  const courses = Promise.resolve().then(() => {
    gathering = undefined;
    return loadCourses(ids);
  });
  return { ids, courses };
}

async function loadInBatch(courseId: string) {
  if (!gathering || gathering.ids.length === mostAtOnce) gathering = newBatch();
  gathering.ids.push(courseId);
  const course = (await gathering.courses).find((one) => one.courseId === courseId);
  if (!course) throw noSuchCourse();
  return course;
}

/** Like courseQuery, but courses that are asked for together share a request. A removed one is not found, even by staff. */
export const listedCourseQuery = (courseId: string) =>
  queryOptions({ queryKey: courseQuery(courseId).queryKey, queryFn: () => loadInBatch(courseId) });
