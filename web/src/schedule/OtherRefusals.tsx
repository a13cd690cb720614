import type { Enrollment } from '../api/client';
import { useAllProgress } from '../enroll/intents';
import { RefusalNotice } from '../enroll/RefusalNotice';

/** Refusals for courses that have no row on the page, since the student does not hold them. */
export function OtherRefusals({ enrollments }: { enrollments: Enrollment[] }) {
  return [...useAllProgress().keys()]
    .filter((courseId) => !enrollments.some((enrollment) => enrollment.courseId === courseId))
    .map((courseId) => <RefusalNotice key={courseId} courseId={courseId} named />);
}
