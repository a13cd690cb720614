import type { Course, Enrollment } from '../api/client';
import { listedCourseQuery } from '../api/listedCourses';
import { queryClient } from '../api/queryClient';
import { droppedWith } from '../catalog/sections';
import { clash } from '../week/clash';
import { seatsIn } from './useEnrollments';

/** The held courses that meet at the same time as a wanted one, and that a swap would not give up. */
export function rivalsOf(wanted: Course[], held: Course[], replaces?: string): Course[] {
  const given = held.filter(({ courseId }) => courseId === replaces).flatMap((one) => [one, ...droppedWith(one, held)]);
  return held.filter(
    (one) =>
      !given.includes(one) &&
      !wanted.some(({ courseId }) => courseId === one.courseId) &&
      wanted.some((other) => Boolean(one.termId) && one.termId === other.termId && clash(one, other)),
  );
}

// A warning is not worth a place in the queue.
const patienceMs = 1500;

/** The courses that a student holds in a term, or those of them that can be had quickly. */
export async function loadHeld(enrollments: Enrollment[] = [], termId?: string): Promise<Course[]> {
  const late = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), patienceMs));
  const ids = seatsIn(enrollments.filter((one) => termId && one.termId === termId && !one.removed));
  const courses = await Promise.all(
    ids.map((id) =>
      Promise.race([queryClient.query({ ...listedCourseQuery(id), staleTime: 'static' }).catch(() => undefined), late]),
    ),
  );
  return courses.filter((course) => course !== undefined);
}
