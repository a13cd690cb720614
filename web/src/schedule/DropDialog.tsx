import { submit } from '../enroll/intents';
import { useSession } from '../session/session';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { type Entry, isWaiting, labelOfEntry, placeOf, waitNote } from './week';

export function DropDialog({ entry, along, onClose }: { entry: Entry; along: Entry[]; onClose: () => void }) {
  const { enrollment } = entry;
  const label = labelOfEntry(entry);
  const { me } = useSession();
  const { courseId, courseName } = enrollment;
  const waiting = isWaiting(enrollment);
  const drop = () => {
    if (me) void submit(me.userId, { courseId, drop: true, ifStatus: placeOf(enrollment) });
    onClose();
  };
  return (
    <Dialog title={waiting ? `Leave the waitlist for ${label}?` : `Drop ${label}?`} onClose={onClose}>
      <div className="dialog-body stack">
        <p>
          {waiting
            ? `If you join the waitlist for ${courseName} again, you start at its end.`
            : enrollment.removed
              ? 'It leaves your list, and you have no place in it if it is restored.'
              : `Your seat in ${courseName} goes to the next student, and you may not get it back.`}
        </p>
        {along.length > 0 && (
          <Notice
            tone="warn"
            title={along.length === 1 ? 'A linked section goes with it' : 'Linked sections go with it'}
          >
            {along.map((other) => labelOfEntry(other) + waitNote(other.enrollment)).join(', ')}
          </Notice>
        )}
      </div>
      <div className="dialog-footer">
        <button className="button" onClick={onClose}>
          Keep my place
        </button>
        <button className="button danger" onClick={drop}>
          {waiting ? 'Leave waitlist' : 'Drop course'}
        </button>
      </div>
    </Dialog>
  );
}
