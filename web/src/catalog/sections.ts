import type { Course, Permit } from '../api/client';

// The server judges every request. These only keep the screen from offering what it would refuse.

type Named = Pick<Course, 'courseId' | 'code' | 'section' | 'component'>;

/** What people call a course, such as "CS 2150-001 LEC". */
export const labelOf = ({ courseId, code, section, component }: Named) =>
  code ? [section ? `${code}-${section}` : code, component].filter(Boolean).join(' ') : courseId;

export const titleOf = ({ courseName, topic }: Pick<Course, 'courseName' | 'topic'>) =>
  topic ? `${courseName}: ${topic}` : courseName;

export const instructorsOf = ({ instructors = [] }: Partial<Course>) => instructors.map(({ name }) => name).join(', ');

export const codeKey = (code = '') => code.replace(/[\s\p{Dash}]/gu, '').toUpperCase();

export const offeredWith = (a: Course, b: Course) =>
  Boolean(a.code) && a.termId === b.termId && codeKey(a.code) === codeKey(b.code);

export const covers = ({ courseId, code }: Permit, course: Course) =>
  code ? codeKey(code) === codeKey(course.code) : courseId === course.courseId;

export const sameComponent = (a: Course, b: Course) => offeredWith(a, b) && a.component === b.component;

/** Whether a student may hold only one of two courses. */
export const excludes = (a: Course, b: Course) =>
  (sameComponent(a, b) && !(a.repeatable && b.repeatable)) || (Boolean(a.poolId) && a.poolId === b.poolId);

const needs = (a: Course, b: Course) => a.needs?.includes(b.component ?? '') ?? false;

export const linked = (a: Course, b: Course) => offeredWith(a, b) && (needs(a, b) || needs(b, a));

/** False for linked courses of different groups. */
export const fits = (a: Course, b: Course) =>
  !linked(a, b) || !a.group || !b.group || a.group.toUpperCase() === b.group.toUpperCase();

/** The held courses that can't stay once one of them is dropped. */
export function droppedWith(course: Course, held: Course[]): Course[] {
  const gone = [course];
  const kept = () => held.filter(({ courseId }) => !gone.some((other) => other.courseId === courseId));
  for (const leaving of gone) {
    const standIns = kept().filter((other) => sameComponent(other, leaving));
    gone.push(...kept().filter((other) => linked(other, leaving) && !standIns.some((one) => fits(one, other))));
  }
  return gone.slice(1);
}
