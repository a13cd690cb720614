import { useCourse } from '../api/courses';
import { excludes } from '../catalog/sections';
import { explainPassOver } from '../enroll/advice';
import { rivalsOf } from '../enroll/clashes';
import { SwapOffer } from '../enroll/SwapOffer';
import { DialogButton } from '../ui/DialogButton';
import { Notice } from '../ui/Notice';
import { DropDialog } from './DropDialog';
import { leavingWith } from './leaving';
import type { Locks } from './useLocks';
import { type Entry, isWaiting, labelOfEntry } from './week';

interface Props {
  entry: Entry;
  entries: Entry[];
  locks: Locks;
}

/** Why a free seat went past a waiting student, with the button that mends it. */
export function PassedOver({ entry, entries, locks }: Props) {
  const { enrollment, course } = entry;
  const { passedOver, replaces } = enrollment;
  if (!passedOver) return null;
  const seats = entries.filter((other) => !isWaiting(other.enrollment) && !other.enrollment.removed);
  const held = seats.flatMap((other) => other.course ?? []);
  const set = entries.flatMap((other) =>
    other === entry || enrollment.with?.includes(other.enrollment.courseId) ? (other.course ?? []) : [],
  );
  const rivals = {
    TIME_CONFLICT: rivalsOf(set, held, replaces),
    SAME_COURSE: held.filter((other) => course && other.courseId !== replaces && excludes(other, course)),
  }[passedOver];
  const inTheWay = seats.filter((other) => other.course && rivals?.includes(other.course));
  // The server keeps the reason until the next free seat, though the course in the way may be gone.
  if (rivals?.length === 0 && held.length === seats.length) return null;
  return (
    <Notice tone="warn" title="A free seat went past you, but you keep your place">
      {inTheWay.length > 0
        ? `You can’t have both this and ${inTheWay.map(labelOfEntry).join(' and ')}.`
        : explainPassOver(passedOver)}
      {inTheWay.length > 0 && !locks.dropsHeld && !locks.pastDeadline && (
        <WayOut entry={entry} entries={entries} inTheWay={inTheWay} />
      )}
    </Notice>
  );
}

/** A swap risks nothing, but needs the seat to be free still. After that, only a drop clears the way. */
function WayOut({ entry: { enrollment }, entries, inTheWay }: Omit<Props, 'locks'> & { inTheWay: Entry[] }) {
  const { courseId, credits } = enrollment;
  const course = useCourse(courseId).data;
  const free = course !== undefined && course.availableSeats > 0;
  return (
    <>
      {free && <SwapOffer wish={{ courseId, with: enrollment.with, credits: course.creditsMax && credits }} />}
      <div className="offer">
        {inTheWay.map((other) => (
          <DialogButton key={other.enrollment.courseId} label={`Give up ${labelOfEntry(other)}`} look="small">
            {(close) => <DropDialog entry={other} along={leavingWith(other, entries)} onClose={close} />}
          </DialogButton>
        ))}
      </div>
    </>
  );
}
