import { type MouseEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Course } from '../api/client';
import { labelOf } from '../catalog/sections';
import { useFresh } from '../lib/useFresh';
import { useSession } from '../session/session';
import { SignInLink } from '../session/SignInLink';
import { Badge } from '../ui/Badge';
import { loadHeld, rivalsOf } from './clashes';
import { EnrollDialog } from './EnrollDialog';
import { isUnderWay, submit, useProgress } from './intents';
import { ProgressBadge } from './ProgressBadge';
import type { Wish } from './savedIntents';
import { useEndWithCause } from './staleRefusals';
import { StatusBadge } from './StatusBadge';
import { type Bar, useBar } from './terms';
import { useCapacityPermit } from './useCapacityPermit';
import { useEnrollments } from './useEnrollments';

interface Props {
  course: Course;
  /** The course to give up for this one. */
  replaces?: string;
  /** The sections that the student holds meet its needs, so there are none to pick. */
  keepsPartners?: boolean;
  onAccepted?: () => void;
}

const barLabels: Record<Bar, string> = {
  REGISTRATION_CLOSED: 'Term closed',
  ON_HOLD: 'You have a hold',
  DRAW_RUNNING: 'Draw running',
  NOT_OPEN_YET: 'Not open yet',
};

/** Offers a seat or the waitlist, and then shows what became of the request. */
export function EnrollButton({ course, replaces, keepsPartners, onAccepted }: Props) {
  const { courseId, waitlistCapacity = Infinity } = course;
  const { me } = useSession();
  const progress = useProgress(courseId);
  const enrollments = useEnrollments().data;
  const enrollment = enrollments?.find((mine) => mine.courseId === courseId);
  const bar = useBar(course.termId);
  useEndWithCause(progress?.refusal, course, bar);
  const slot = useRef<HTMLDivElement>(null);
  // The catalog's count runs a little behind the ledger's refusal.
  const noSeat = course.availableSeats <= 0 || progress?.refusal?.code === 'COURSE_FULL';
  const permitted = useCapacityPermit(noSeat && !enrollment)(course);
  const full = (noSeat && !permitted) || progress?.refusal?.code === 'SEATS_RESERVED';
  const label = full ? 'Join waitlist' : replaces ? 'Swap in' : noSeat ? 'Use permit' : 'Enroll';
  const fresh = useFresh(label);
  const [choosing, setChoosing] = useState(false);
  const [held, setHeld] = useState<Course[]>([]);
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

  const asks = (Boolean(course.needs?.length) && !keepsPartners) || Boolean(course.creditsMax);
  const ask = (choices?: Partial<Wish>) => {
    slot.current?.focus(); // The button is about to go, and would take the focus with it.
    void submit(me.userId, { courseId, waitlist: full, replaces, ...choices }).then((accepted) => {
      if (accepted) onAccepted?.();
    });
  };
  const enroll = async (event: MouseEvent) => {
    // The second half of a double click must not accept an offer that the first half brought up.
    if (event.detail > 1) return;
    if (!asks && !full) {
      ask();
      return;
    }
    if (asks) setChoosing(true);
    const courses = await loadHeld(enrollments, course.termId);
    setHeld(courses);
    if (asks) return;
    if (rivalsOf([course], courses, replaces).length > 0) setChoosing(true);
    else ask();
  };

  let content = (
    <button
      className={full ? 'button' : 'button tinted'}
      aria-label={`${label}: ${labelOf(course)}`}
      aria-haspopup={asks ? 'dialog' : undefined}
      onClick={(event) => void enroll(event)}
    >
      {label}
    </button>
  );
  if (isUnderWay(progress)) content = <ProgressBadge courseId={courseId} />;
  else if (enrollment) content = <StatusBadge enrollment={enrollment} />;
  else if (bar) content = <Badge>{barLabels[bar]}</Badge>;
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
          held={held}
          replaces={replaces}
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
