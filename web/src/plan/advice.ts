import { explain } from '../enroll/advice';

// The usual advice is about a request that has just failed, and sends the student to My courses.
const inPlan: Record<string, string> = {
  COURSE_FULL: 'Add an alternate, or ask for the waitlist.',
  SEATS_RESERVED: 'Add an alternate, ask for the waitlist, or ask the instructor for a permit.',
  WAITLIST_FULL: 'Add an alternate, or choose another section.',
  TIME_CONFLICT: 'Choose another section, or give the other course up for this one.',
  CREDIT_LIMIT: 'Rank it higher, give another course up for it, or ask for a higher limit.',
  SAME_COURSE: 'Give that one up for it, or make it an alternate.',
  LINK_REQUIRED: 'Choose the section that goes with it.',
  NOT_ENROLLED: 'You no longer have the course that it would replace.',
  COURSE_NOT_FOUND: 'Remove it from your plan.',
  NOTHING_ENROLLED: 'It could be had, but another course could not.',
};

const reasons: Record<string, string> = {
  COURSE_FULL: 'The course was full',
  NOTHING_ENROLLED: 'You asked for all or nothing',
};

/** For a result that has only its code, as the answer to a retry has. */
export const reasonFor = (code: string) => reasons[code] ?? explain({ code })[0];

export const nextStep = (code: string) => inPlan[code] ?? explain({ code })[1];
