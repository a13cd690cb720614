import type { Course } from '../api/client';
import { loadCourses, mostAtOnce } from '../api/listedCourses';

export type Row = Course & { /** The search no longer finds it. */ kept?: true };

/**
 * Gives the way to bring a row up to date. Those that have left the search are read just once more, in one request:
 * in a rush, rows leave faster than they could be polled.
 */
export async function renewing(shown: Row[], found: Course[], signal: AbortSignal) {
  const fresh = new Map<string, Row>(found.map((course) => [course.courseId, course]));
  const left = shown.filter((row) => !row.kept && !fresh.has(row.courseId)).slice(0, mostAtOnce);
  if (left.length > 0) {
    const read = await loadCourses(left.map(idOf), signal).catch(() => undefined);
    // One that was removed is not among those read.
    if (read) for (const row of [...left, ...read]) fresh.set(row.courseId, { ...row, kept: true });
  }
  return (row: Row) => fresh.get(row.courseId) ?? row;
}

/** Each one that is on screen, where it is, and then the new ones. If one left, the next would slide under the pointer. */
export function inPlace<T>(shown: T[], found: T[], keyOf: (one: T) => string): T[] {
  const keys = new Set(shown.map(keyOf));
  return [...shown, ...found.filter((one) => !keys.has(keyOf(one)))];
}

export const idOf = ({ courseId }: Course) => courseId;
