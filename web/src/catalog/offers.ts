import type { Course } from '../api/client';
import { count } from '../lib/format';
import { useSession } from '../session/session';

const offersInWords = (hours?: number) =>
  hours ? `A freed seat is held for ${count(hours, 'hour')} for the next student, who must accept it` : undefined;

/** What a course does with a freed seat, if it does not simply give it. */
export function useOffersInWords(course?: Course) {
  const term = useSession().me?.terms.find(({ termId }) => termId === course?.termId);
  return offersInWords(course?.offerHours ?? term?.offerHours);
}
