import type { Course } from '../api/client';
import { type Block, blocksOf, shareDate } from './layout';

// A search for weeks asks about each course hundreds of times.
const known = new WeakMap<Course, Block[]>();

function blocks(course: Course): Block[] {
  const found = known.get(course) ?? blocksOf({ course, kind: 'planned' });
  known.set(course, found);
  return found;
}

/** Whether two courses ever meet at once, as the grid would draw them. */
export function clash(one: Course, other: Course): boolean {
  const those = blocks(other);
  return blocks(one).some((a) =>
    those.some((b) => a.day === b.day && a.start < b.end && b.start < a.end && shareDate(a, b)),
  );
}
