import { Meetings } from '../catalog/Meetings';
import { instructorsOf } from '../catalog/sections';
import { isUnderWay, useProgress } from '../enroll/intents';
import { PermitOffer } from '../enroll/PermitOffer';
import { ProgressBadge } from '../enroll/ProgressBadge';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { SeatOffer } from '../enroll/SeatOffer';
import { StatusBadge } from '../enroll/StatusBadge';
import { count } from '../lib/format';
import { Badge } from '../ui/Badge';
import { DialogButton } from '../ui/DialogButton';
import { Notice } from '../ui/Notice';
import { CreditsDialog } from './CreditsDialog';
import { DropDialog } from './DropDialog';
import { leavingWith } from './leaving';
import { PassedOver } from './PassedOver';
import { SwapDialog } from './SwapDialog';
import type { Locks } from './useLocks';
import { type Entry, isWaiting, labelOfEntry, placeOf } from './week';

/** One of a term's entries. */
export function EnrollmentRow({ entry, entries, locks }: { entry: Entry; entries: Entry[]; locks: Locks }) {
  const { enrollment, course } = entry;
  const { courseId, credits, removed, clashesWith } = enrollment;
  const progress = useProgress(courseId);
  const waiting = isWaiting(enrollment);
  const offered = placeOf(enrollment) === 'OFFERED';
  const leadsSet = !enrollment.with?.some((id) => id < courseId);
  const label = labelOfEntry(entry);
  const along = leavingWith(entry, entries);
  const among = (ids: string[] = []) => entries.filter((other) => ids.includes(other.enrollment.courseId));
  const named = (some: Entry[]) => some.map(labelOfEntry).join(' and ');
  const partners = named(among(enrollment.with));
  const kept = named(
    entries.filter((other) => other.enrollment.courseId === enrollment.replaces && !isWaiting(other.enrollment)),
  );
  const mayDrop = waiting || (!locks.dropsHeld && (removed || !locks.pastDeadline));
  const mayChange = !waiting && !locks.bar;
  const particulars = [credits > 0 && count(credits, 'credit'), course && instructorsOf(course)].filter(Boolean);
  return (
    <div className="own-section" role="group" aria-label={label}>
      {course && !removed && (
        <div className="own-facts">
          <p>
            <span className="code">{label}</span>
            <span className="muted">{particulars.map((text) => ` · ${String(text)}`)}</span>
          </p>
          <Meetings meetings={course.meetings} dated />
        </div>
      )}
      <div aria-live="polite">
        {isUnderWay(progress) ? (
          <ProgressBadge courseId={courseId} />
        ) : removed ? (
          <Badge tone="bad">Removed from the catalog</Badge>
        ) : (
          <StatusBadge enrollment={enrollment} />
        )}
      </div>
      <div className="actions">
        {mayChange && !removed && course?.creditsMax && (
          <DialogButton label="Credits" subject={label} look="small">
            {(close) => <CreditsDialog course={course} credits={credits} onClose={close} />}
          </DialogButton>
        )}
        {mayChange && mayDrop && (
          <DialogButton label="Swap" subject={label} look="small">
            {(close) => <SwapDialog entry={entry} along={along} entries={entries} onClose={close} />}
          </DialogButton>
        )}
        {mayDrop && !offered && (
          <DialogButton label={waiting ? 'Leave waitlist' : 'Drop'} subject={label} look="small">
            {(close) => <DropDialog entry={entry} along={along} onClose={close} />}
          </DialogButton>
        )}
      </div>
      {removed && (
        <Notice tone="warn">
          The registrar’s office has removed this course. It counts no credits and takes no time in your week. If it is
          restored, you have your place again.
        </Notice>
      )}
      {leadsSet && <SeatOffer courseId={courseId} />}
      {waiting && !offered && (partners || kept) && (
        <Notice tone="info">
          {partners && `You get this along with ${partners}, once each has a seat. `}
          {kept && `You keep ${kept} until ${partners ? 'then' : 'a seat opens here, and then the two are swapped'}.`}
        </Notice>
      )}
      {clashesWith && (
        <Notice tone="warn" title={`This meets at the same time as ${named(among(clashesWith))}`}>
          You keep each seat. Swap or drop one to end the clash.
        </Notice>
      )}
      <PassedOver entry={entry} entries={entries} locks={locks} />
      {course && <PermitOffer course={course} />}
      <RefusalNotice courseId={courseId} />
    </div>
  );
}
