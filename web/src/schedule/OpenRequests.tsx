import type { Enrollment } from '../api/client';
import { useAllProgress } from '../enroll/intents';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { Notice } from '../ui/Notice';

/** Requests for courses that have no row on the page, since the student does not hold them. */
export function OpenRequests({ enrollments }: { enrollments: Enrollment[] }) {
  return [...useAllProgress()]
    .filter(([courseId]) => !enrollments.some((enrollment) => enrollment.courseId === courseId))
    .map(([courseId, { phase }]) =>
      phase === 'retrying' ? (
        <Notice key={courseId} tone="info" title={`Still trying for ${courseId}`}>
          The server is busy. Keep this site open; there is no need to ask again.
        </Notice>
      ) : (
        <RefusalNotice key={courseId} courseId={courseId} named />
      ),
    );
}
