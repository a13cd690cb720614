import { useEffect } from 'react';
import { api, call, type Course } from '../api/client';
import { queryClient } from '../api/queryClient';
import { holdsQuery } from '../api/records';
import { useNotifications } from '../notifications/queries';
import { useSession } from '../session/session';
import { dismiss, type Refusal } from './intents';
import type { Wish } from './savedIntents';
import type { Bar } from './terms';
import { useEnrollments } from './useEnrollments';

// A refusal goes when its cause does. These outlive the components, since the cause is often mended on another page.
const causeSeen = new WeakSet<Refusal>();
const lastSituation = new WeakMap<Refusal, string>();

/** Whether the screen shows a refusal's cause. It can't for most codes. */
function shows({ code }: Refusal, course: Course, bar?: Bar): boolean {
  const { availableSeats, reservedSeats = 0, waitlistCount, waitlistCapacity = Infinity } = course;
  if (code === 'COURSE_FULL') return availableSeats <= 0;
  if (code === 'SEATS_RESERVED') return availableSeats <= reservedSeats;
  if (code === 'WAITLIST_FULL') return availableSeats <= 0 && waitlistCount >= waitlistCapacity;
  return code === bar;
}

/** Ends a refusal whose cause was on screen, and is no longer. The screen runs behind a refusal, so it must show first. */
export function useEndWithCause(refusal: Refusal | undefined, course: Course, bar?: Bar) {
  const shown = refusal !== undefined && shows(refusal, course, bar);
  const { courseId } = course;
  useEffect(() => {
    if (!refusal) return;
    if (shown) causeSeen.add(refusal);
    else if (causeSeen.has(refusal)) dismiss(courseId, refusal);
  }, [refusal, shown, courseId]);
}

// What a student or the office can mend. The rest are news, and stay until they are dismissed.
export const mendable = [
  'ON_HOLD',
  'REGISTRATION_CLOSED',
  'DROP_DEADLINE_PASSED',
  'CREDIT_LIMIT',
  'TIME_CONFLICT',
  'SAME_COURSE',
  'LINK_REQUIRED',
  'PREREQUISITE_MISSING',
  'RESTRICTED',
  'CONSENT_REQUIRED',
  'ALREADY_ENROLLED',
  'ALREADY_WAITLISTED',
];

async function stands(userId: string, { code }: Refusal, wish: Wish): Promise<boolean> {
  if (code === 'ON_HOLD' && (wish.drop ?? wish.amend))
    return (await queryClient.query(holdsQuery(userId))).some((hold) => hold.blocksDrops || wish.amend);
  // Only an add can be checked. The others may be tried again.
  if (wish.drop ?? wish.amend) return false;
  const { courseId, credits, replaces, waitlist } = wish;
  const body = { items: [{ courseId, with: wish.with, credits, replaces, waitlist }] };
  const { items } = await call(api.POST('/api/v1/checkouts/check', { body }));
  return items.some(({ refusals }) => refusals.some((reason) => reason.code === code));
}

/** Asks the server whether a refusal still stands, each time the student's seats, terms or notifications change. */
export function useRecheck(refusal: Refusal, wish: Wish) {
  const { userId = '', terms } = useSession().me ?? {};
  const seats = useEnrollments().data?.map(({ courseId, credits }) => [courseId, credits]);
  // A permit, a lifted hold and a changed time each come with a notification.
  const news = useNotifications(userId, 0).data?.totalElements;
  const situation = JSON.stringify([seats, terms, news]);
  useEffect(() => {
    const before = lastSituation.get(refusal) ?? situation;
    lastSituation.set(refusal, situation);
    if (before === situation) return;
    stands(userId, refusal, wish).then(
      (still) => still || dismiss(wish.courseId, refusal),
      () => lastSituation.set(refusal, before),
    );
  }, [refusal, wish, situation, userId]);
}
