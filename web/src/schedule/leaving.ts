import { droppedWith, linked } from '../catalog/sections';
import { type Entry, isWaiting } from './week';

/** The seats and waits that end along with one. */
export function leavingWith({ enrollment, course }: Entry, entries: Entry[]): Entry[] {
  if (isWaiting(enrollment)) return entries.filter((other) => enrollment.with?.includes(other.enrollment.courseId));
  if (!course) return [];
  const held = entries.flatMap((other) => (isWaiting(other.enrollment) ? [] : (other.course ?? [])));
  const dropped = droppedWith(course, held);
  return entries.filter(
    ({ enrollment: place, course: other }) =>
      other &&
      (isWaiting(place)
        ? !place.with?.length && [course, ...dropped].some((gone) => linked(gone, other))
        : dropped.includes(other)),
  );
}
