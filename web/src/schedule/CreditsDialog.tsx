import type { Course } from '../api/client';
import { labelOf } from '../catalog/sections';
import { CreditsField, creditsIn } from '../enroll/CreditsField';
import { submit } from '../enroll/intents';
import { useSession } from '../session/session';
import { Dialog } from '../ui/Dialog';

export function CreditsDialog({ course, credits, onClose }: { course: Course; credits: number; onClose: () => void }) {
  const { me } = useSession();
  return (
    <Dialog title={`Credits for ${labelOf(course)}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const wish = { courseId: course.courseId, amend: true, credits: creditsIn(event.currentTarget) };
          if (me) void submit(me.userId, wish);
          onClose();
        }}
      >
        <div className="dialog-body stack">
          <p>You keep your seat, whether or not the change goes through.</p>
          <CreditsField course={course} value={credits} />
        </div>
        <div className="dialog-footer">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className="button primary">Change credits</button>
        </div>
      </form>
    </Dialog>
  );
}
