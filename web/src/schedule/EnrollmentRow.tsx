import { CourseTitle } from '../catalog/CourseTitle';
import { Meetings } from '../catalog/Meetings';
import { explainPassOver } from '../enroll/advice';
import { isUnderWay, useProgress } from '../enroll/intents';
import { PermitOffer } from '../enroll/PermitOffer';
import { ProgressBadge } from '../enroll/ProgressBadge';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { SeatOffer } from '../enroll/SeatOffer';
import { StatusBadge } from '../enroll/StatusBadge';
import { Badge } from '../ui/Badge';
import { DialogButton } from '../ui/DialogButton';
import { Notice } from '../ui/Notice';
import { CreditsDialog } from './CreditsDialog';
import { DropDialog } from './DropDialog';
import { leavingWith } from './leaving';
import { SwapDialog } from './SwapDialog';
import { type Entry, isWaiting, labelOfEntry, placeOf } from './week';

/** One of a term's entries. */
export function EnrollmentRow({ entry, entries }: { entry: Entry; entries: Entry[] }) {
  const { enrollment, course } = entry;
  const { courseId, credits, removed, replaces, passedOver, clashesWith } = enrollment;
  const progress = useProgress(courseId);
  const waiting = isWaiting(enrollment);
  const offered = placeOf(enrollment) === 'OFFERED';
  const leadsSet = !enrollment.with?.some((id) => id < courseId);
  const label = labelOfEntry(entry);
  const along = leavingWith(entry, entries);
  const named = (ids: string[]) =>
    ids
      .map((id) => {
        const other = entries.find((one) => one.enrollment.courseId === id);
        return other ? labelOfEntry(other) : id;
      })
      .join(' and ');
  return (
    <li className="course-row">
      <CourseTitle course={{ ...(course ?? enrollment), credits, creditsMax: undefined }} />
      {removed ? (
        <div className="meetings">
          <Badge tone="bad">Removed from the catalog</Badge>
        </div>
      ) : course ? (
        <Meetings meetings={course.meetings} />
      ) : (
        <div className="meetings muted">Not in the catalog</div>
      )}
      <div aria-live="polite">
        {isUnderWay(progress) ? <ProgressBadge courseId={courseId} /> : <StatusBadge enrollment={enrollment} />}
      </div>
      <div className="actions">
        {!waiting && !removed && course?.creditsMax && (
          <DialogButton label="Credits" subject={label} look="small">
            {(close) => <CreditsDialog course={course} credits={credits} onClose={close} />}
          </DialogButton>
        )}
        {!waiting && (
          <DialogButton label="Swap" subject={label} look="small">
            {(close) => <SwapDialog entry={entry} along={along} onClose={close} />}
          </DialogButton>
        )}
        {!offered && (
          <DialogButton label={waiting ? 'Leave waitlist' : 'Drop'} subject={label} look="small">
            {(close) => <DropDialog entry={entry} along={along} onClose={close} />}
          </DialogButton>
        )}
      </div>
      {leadsSet && <SeatOffer courseId={courseId} />}
      {waiting && !offered && (replaces ?? enrollment.with) && (
        <Notice tone="info">
          {enrollment.with && `You get this along with ${named(enrollment.with)}, once each has a seat. `}
          {replaces &&
            `You keep ${named([replaces])} until ${enrollment.with ? 'then' : 'a seat opens here, and then the two are swapped'}.`}
        </Notice>
      )}
      {clashesWith && (
        <Notice tone="warn" title={`This meets at the same time as ${named(clashesWith)}`}>
          You keep each seat. Swap or drop one to end the clash.
        </Notice>
      )}
      {passedOver && (
        <Notice tone="warn" title="A free seat went past you, but you keep your place">
          {explainPassOver(passedOver)}
        </Notice>
      )}
      {course && <PermitOffer course={course} />}
      <RefusalNotice courseId={courseId} />
    </li>
  );
}
