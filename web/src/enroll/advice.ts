import { count } from '../lib/format';
import type { Refusal } from './intents';
import { labelOfId } from './labels';
import type { Wish } from './savedIntents';

const advice: Record<string, [what: string, next: string]> = {
  COURSE_FULL: [
    'The last seat has just been taken',
    'Join the waitlist if the course has one, or choose another course.',
  ],
  WAITLIST_FULL: ['The course and its waitlist are full', 'Check back later, or choose another course.'],
  ALREADY_ENROLLED: ['You already have a seat', 'You will find it under My courses.'],
  ALREADY_WAITLISTED: ['You are already on the waitlist', 'My courses shows your position.'],
  NOT_ENROLLED: ['You no longer hold that course', 'Check My courses for what you have now.'],
  STATUS_CHANGED: [
    'Your place in this course had changed, so nothing was dropped',
    'A place on a waitlist may have become a seat or an offer, and an offer may have run out. My courses shows what you have now.',
  ],
  OFFER_EXPIRED: ['The offer has run out', 'You can join the waitlist again, at its end.'],
  NOT_OPEN_YET: ['Registration is not open for you yet', 'Try again when the countdown ends.'],
  REGISTRATION_CLOSED: ['Registration has closed', 'Ask the registrar’s office about a late add.'],
  DROP_DEADLINE_PASSED: ['The drop deadline has passed', 'Ask the registrar’s office about withdrawing.'],
  ON_HOLD: ['You have a hold', 'Ask the office that placed it to lift it. Its name is at the top of My courses.'],
  PREREQUISITE_MISSING: [
    'You don’t meet the prerequisites',
    'If you have done the equivalent, ask the instructor or your adviser for a permit.',
  ],
  RESTRICTED: [
    'This course is only for certain students',
    'Ask the instructor or your adviser for a permit, or the registrar’s office if you are one of them.',
  ],
  CONSENT_REQUIRED: ['This course needs the instructor’s consent', 'Ask the instructor for a permit.'],
  SEATS_RESERVED: [
    'The seats that are left are reserved for other students',
    'Join the waitlist if the course has one, or ask the instructor for a permit.',
  ],
  CREDIT_LIMIT: [
    'This would pass your credit limit',
    'Drop or swap a course under My courses, or ask for a higher limit.',
  ],
  TIME_CONFLICT: ['This clashes with one of your courses', 'Give that one up, or choose another time.'],
  SAME_COURSE: ['You already have another section of this course', 'You keep that one unless you swap it.'],
  LINK_REQUIRED: [
    'This must be taken with another section, such as a lab',
    'Try again, and pick a section that goes with it.',
  ],
  DRAW_RUNNING: [
    'This term’s draw is running, so no other seat is given',
    'Try again when it has ended. If you entered it, you will be told what you got.',
  ],
  TERM_ARCHIVED: ['This term is archived, and takes no change', 'Choose a course of a current term.'],
  COURSE_NOT_FOUND: ['This course is no longer offered', 'Choose another from the catalog.'],
  UNAUTHENTICATED: ['You are signed out', 'Sign in, then try again.'],
  NO_ANSWER: ['The server never answered', 'Check My courses, and try again if nothing changed.'],
};

// The server's sentence adds the reason, the sums or the other course.
const detailed = [
  'ON_HOLD',
  'CREDIT_LIMIT',
  'TIME_CONFLICT',
  'SAME_COURSE',
  'LINK_REQUIRED',
  'PREREQUISITE_MISSING',
  'RESTRICTED',
  'CONSENT_REQUIRED',
  'SEATS_RESERVED',
];

/** What happened, and what to do next. */
export function explain({ code, message }: Refusal): [what: string, next: string] {
  const [what, next] = advice[code] ?? ['That did not go through', 'Try again, or ask the registrar’s office.'];
  return [message && (detailed.includes(code) || !advice[code]) ? message : what, next];
}

// The usual advice would send a waiting student to join the waitlist, or to try again.
const whileWaiting: Record<string, string> = {
  ON_HOLD: 'You are looked at again as soon as it is lifted.',
  SEATS_RESERVED: 'You are looked at again when a seat opens to all.',
  TIME_CONFLICT: 'You are looked at again as soon as the clash ends.',
  SAME_COURSE: 'You are looked at again as soon as you give that one up.',
  CREDIT_LIMIT: 'You are looked at again as soon as you drop a course, or your limit is raised.',
  COURSE_FULL: 'You are looked at again when each section has a seat.',
};

/** Why a free seat went past a waiting student, and what comes next. */
export function explainPassOver(code: string): string {
  const [what, next] = explain({ code });
  return `${what}. ${whileWaiting[code] ?? next}`;
}

/** What a wish asks for, in words that follow "to". */
export function describe(wish: Wish): string {
  if (wish.checkout) return `register for ${count(wish.checkout.items.length, 'planned course')}`;
  const { drop, ifStatus, waitlist, amend, credits = 0 } = wish;
  const [course, replaces] = [labelOfId(wish.courseId), wish.replaces && labelOfId(wish.replaces)];
  if (amend) return `take ${course} for ${count(credits, 'credit')}`;
  if (ifStatus === 'OFFERED') return `decline ${course}`;
  if (drop) return ifStatus === 'WAITLISTED' ? `leave the waitlist for ${course}` : `drop ${course}`;
  const wanted = wish.with?.length ? `${course} with ${wish.with.map(labelOfId).join(' and ')}` : course;
  if (waitlist) return `join the waitlist for ${wanted}${replaces ? ` in place of ${replaces}` : ''}`;
  return replaces ? `swap ${replaces} for ${wanted}` : `enroll in ${wanted}`;
}
