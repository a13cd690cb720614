import type { Course, Enrollment } from '../api/client';
import { labelOf } from '../catalog/sections';

/** An enrollment with its course, which is absent if it was removed or did not load. */
export interface Entry {
  enrollment: Enrollment;
  course?: Course;
}

export const labelOfEntry = ({ enrollment, course }: Entry) => (course ? labelOf(course) : enrollment.courseName);

/** The status that an enrollment has, or will have: one that is still processing shows it by its other fields. */
export function placeOf({ status, position, offerExpiresAt }: Enrollment) {
  if (offerExpiresAt) return 'OFFERED';
  return status === 'WAITLISTED' || position ? 'WAITLISTED' : 'CONFIRMED';
}

/** An offered seat is not the student's until they accept it. */
export const isWaiting = (enrollment: Enrollment) => placeOf(enrollment) !== 'CONFIRMED';

/** What follows the name of a course that is not the student's yet. */
export const waitNote = (enrollment: Enrollment) =>
  ({ CONFIRMED: '', WAITLISTED: ' (waitlist)', OFFERED: ' (offered)' })[placeOf(enrollment)];

const kinds = { CONFIRMED: 'held', WAITLISTED: 'waiting', OFFERED: 'offered' } as const;

/** The entries that have a place in the week, as its grid takes them. */
export const onGrid = (entries: Entry[]) =>
  entries.flatMap(({ enrollment, course }) =>
    course && !enrollment.removed ? [{ course, kind: kinds[placeOf(enrollment)], replaces: enrollment.replaces }] : [],
  );

export const creditsOf = (entries: Entry[]) =>
  entries.reduce(
    (sum, { enrollment }) => sum + (isWaiting(enrollment) || enrollment.removed ? 0 : enrollment.credits),
    0,
  );
