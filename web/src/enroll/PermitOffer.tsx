import type { ComponentProps } from 'react';
import { labelOf } from '../catalog/sections';
import { useFresh } from '../lib/useFresh';
import { placeOf } from '../schedule/week';
import { useSession } from '../session/session';
import { Notice } from '../ui/Notice';
import type { EnrollButton } from './EnrollButton';
import { isUnderWay, submit, useProgress } from './intents';
import { labelOfId } from './labels';
import { useCapacityPermit } from './useCapacityPermit';
import { seatsIn, useEnrollments } from './useEnrollments';

/** A permit promotes nobody, so a waiting student who has one for a full course is offered the seat. */
export function PermitOffer({ course, replaces, onAccepted }: ComponentProps<typeof EnrollButton>) {
  const { courseId } = course;
  const { me } = useSession();
  const enrollments = useEnrollments().data;
  const place = enrollments?.find((one) => one.courseId === courseId && placeOf(one) === 'WAITLISTED');
  const stuck = place !== undefined && course.availableSeats <= 0;
  const permitted = useCapacityPermit(stuck)(course);
  const offered = !isUnderWay(useProgress(courseId)) && stuck && permitted;
  const fresh = useFresh(offered);
  if (!me || !offered) return null;
  const given = replaces ?? seatsIn(enrollments).find((id) => id === place.replaces);
  const take = async () => {
    if (await submit(me.userId, { courseId, with: place.with, replaces: given })) onAccepted?.();
  };
  return (
    <Notice tone="good" title="Your permit lets you in, though the course is full">
      {given ? `You give up ${labelOfId(given)} for it.` : 'You need not wait.'}
      <div className="offer" data-fresh={fresh}>
        <button className="button small" aria-label={`Take a seat: ${labelOf(course)}`} onClick={() => void take()}>
          Take a seat
        </button>
      </div>
    </Notice>
  );
}
