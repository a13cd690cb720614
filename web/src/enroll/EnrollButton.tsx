import { type MouseEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Course } from '../api/client';
import { labelOf } from '../catalog/sections';
import { useFresh } from '../lib/useFresh';
import { useSession } from '../session/session';
import { SignInLink } from '../session/SignInLink';
import { Badge } from '../ui/Badge';
import { EnrollDialog } from './EnrollDialog';
import { isUnderWay, submit, useProgress } from './intents';
import { ProgressBadge } from './ProgressBadge';
import type { Wish } from './savedIntents';
import { StatusBadge } from './StatusBadge';
import { useCapacityPermit } from './useCapacityPermit';
import { useEnrollments } from './useEnrollments';

interface Props {
  course: Course;
  /** The course to give up for this one. */
  replaces?: string;
  onAccepted?: () => void;
}

/** Offers a seat or the waitlist, and then shows what became of the request. */
export function EnrollButton({ course, replaces, onAccepted }: Props) {
  const { courseId, waitlistCapacity = Infinity } = course;
  const { me } = useSession();
  const progress = useProgress(courseId);
  const enrollment = useEnrollments().data?.find((mine) => mine.courseId === courseId);
  const slot = useRef<HTMLDivElement>(null);
  // The catalog's count runs a little behind the ledger's refusal.
  const noSeat = course.availableSeats <= 0 || progress?.refusal?.code === 'COURSE_FULL';
  const permitted = useCapacityPermit(noSeat && !enrollment)(course);
  const full = (noSeat && !permitted) || progress?.refusal?.code === 'SEATS_RESERVED';
  const label = full ? 'Join waitlist' : replaces ? 'Swap in' : noSeat ? 'Use permit' : 'Enroll';
  const fresh = useFresh(label);
  const [choosing, setChoosing] = useState(false);
  if (course.archived)
    return (
      <div className="enroll">
        <Badge>Term archived</Badge>
      </div>
    );
  if (!me)
    return (
      <div className="enroll">
        <SignInLink className="button">Sign in to enroll</SignInLink>
      </div>
    );
  if (me.role !== 'STUDENT') return null;

  const asks = Boolean(course.needs?.length) || Boolean(course.creditsMax);
  const ask = (choices?: Partial<Wish>) => {
    slot.current?.focus(); // The button is about to go, and would take the focus with it.
    void submit(me.userId, { courseId, waitlist: full, replaces, ...choices }).then((accepted) => {
      if (accepted) onAccepted?.();
    });
  };
  const enroll = (event: MouseEvent) => {
    // The second half of a double click must not accept an offer that the first half brought up.
    if (event.detail > 1) return;
    if (asks) setChoosing(true);
    else ask();
  };

  let content = (
    <button
      className={full ? 'button' : 'button tinted'}
      aria-label={`${label}: ${labelOf(course)}`}
      aria-haspopup={asks ? 'dialog' : undefined}
      onClick={enroll}
    >
      {label}
    </button>
  );
  if (isUnderWay(progress)) content = <ProgressBadge courseId={courseId} />;
  else if (enrollment) content = <StatusBadge enrollment={enrollment} />;
  else if (full && course.waitlistCount >= waitlistCapacity)
    content = <Badge>{waitlistCapacity ? 'Waitlist full' : 'No waitlist'}</Badge>;
  return (
    <>
      <div className="enroll" ref={slot} tabIndex={-1} aria-live="polite" data-fresh={fresh}>
        {content}
      </div>
      {choosing && (
        <EnrollDialog
          course={course}
          full={full}
          swap={Boolean(replaces)}
          onChosen={(choices) => {
            // The page takes no focus until the dialog is gone.
            flushSync(() => setChoosing(false));
            ask(choices);
          }}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}
