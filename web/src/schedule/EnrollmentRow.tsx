import { CourseTitle } from '../catalog/CourseTitle';
import { Meetings } from '../catalog/Meetings';
import { explain } from '../enroll/advice';
import { isUnderWay, useProgress } from '../enroll/intents';
import { ProgressBadge } from '../enroll/ProgressBadge';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { StatusBadge } from '../enroll/StatusBadge';
import { DialogButton } from '../ui/DialogButton';
import { Notice } from '../ui/Notice';
import { DropDialog } from './DropDialog';
import { SwapDialog } from './SwapDialog';
import { type Entry, isWaiting } from './week';

export function EnrollmentRow({ enrollment, course }: Entry) {
  const { courseId, replaces, passedOver } = enrollment;
  const progress = useProgress(courseId);
  const waiting = isWaiting(enrollment);
  return (
    <li className="course-row">
      <CourseTitle course={course ?? enrollment} />
      {course ? <Meetings meetings={course.meetings} /> : <div className="meetings muted">Not in the catalog</div>}
      <div aria-live="polite">
        {isUnderWay(progress) ? <ProgressBadge courseId={courseId} /> : <StatusBadge enrollment={enrollment} />}
      </div>
      <div className="actions">
        {!waiting && (
          <DialogButton label="Swap" subject={courseId} look="small">
            {(close) => <SwapDialog enrollment={enrollment} termId={course?.termId} onClose={close} />}
          </DialogButton>
        )}
        <DialogButton label={waiting ? 'Leave waitlist' : 'Drop'} subject={courseId} look="small">
          {(close) => <DropDialog enrollment={enrollment} onClose={close} />}
        </DialogButton>
      </div>
      {waiting && replaces && (
        <Notice tone="info">You keep {replaces} until a seat opens here, and then the two are swapped.</Notice>
      )}
      {passedOver && (
        <Notice tone="warn" title="A free seat went past you, but you keep your place">
          {explain({ code: passedOver }).join('. ')}
        </Notice>
      )}
      <RefusalNotice courseId={courseId} />
    </li>
  );
}
