import type { Enrollment } from '../api/client';
import { submit } from '../enroll/intents';
import { useSession } from '../session/session';
import { Dialog } from '../ui/Dialog';
import { isWaiting, placeOf } from './week';

export function DropDialog({ enrollment, onClose }: { enrollment: Enrollment; onClose: () => void }) {
  const { me } = useSession();
  const { courseId, courseName } = enrollment;
  const waiting = isWaiting(enrollment);
  const drop = () => {
    if (me) void submit(me.userId, { courseId, drop: true, ifStatus: placeOf(enrollment) });
    onClose();
  };
  return (
    <Dialog title={waiting ? `Leave the waitlist for ${courseId}?` : `Drop ${courseId}?`} onClose={onClose}>
      <p className="dialog-body">
        {waiting
          ? `If you join the waitlist for ${courseName} again, you start at its end.`
          : `Your seat in ${courseName} goes to the next student, and you may not get it back.`}
      </p>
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
