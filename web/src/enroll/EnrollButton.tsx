import { type MouseEvent, useRef } from 'react';
import type { Course } from '../api/client';
import { useFresh } from '../lib/useFresh';
import { useSession } from '../session/session';
import { SignInLink } from '../session/SignInLink';
import { Badge } from '../ui/Badge';
import { isUnderWay, submit, useProgress } from './intents';
import { ProgressBadge } from './ProgressBadge';
import { StatusBadge } from './StatusBadge';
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
  const full = course.availableSeats <= 0 || progress?.refusal?.code === 'COURSE_FULL';
  const label = full ? 'Join waitlist' : replaces ? 'Swap in' : 'Enroll';
  const fresh = useFresh(label);
  if (!me)
    return (
      <div className="enroll">
        <SignInLink className="button">Sign in to enroll</SignInLink>
      </div>
    );
  if (me.role !== 'STUDENT') return null;

  const enroll = (event: MouseEvent) => {
    // The second half of a double click must not accept an offer that the first half brought up.
    if (event.detail > 1) return;
    slot.current?.focus(); // The button is about to go, and would take the focus with it.
    void submit(me.userId, { courseId, waitlist: full, replaces }).then((accepted) => {
      if (accepted) onAccepted?.();
    });
  };

  let content = (
    <button className={full ? 'button' : 'button tinted'} aria-label={`${label}: ${courseId}`} onClick={enroll}>
      {label}
    </button>
  );
  if (isUnderWay(progress)) content = <ProgressBadge courseId={courseId} />;
  else if (enrollment) content = <StatusBadge enrollment={enrollment} />;
  else if (full && course.waitlistCount >= waitlistCapacity)
    content = <Badge>{waitlistCapacity ? 'Waitlist full' : 'No waitlist'}</Badge>;
  return (
    <div className="enroll" ref={slot} tabIndex={-1} aria-live="polite" data-fresh={fresh}>
      {content}
    </div>
  );
}
