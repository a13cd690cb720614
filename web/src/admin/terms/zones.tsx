import { dateTimeIn, deviceZone, toTheSecond } from '../ui/time';
import { latestOf, useKnownTerms } from './queries';
import { useWorkingTerm } from './workingTerm';

/** Gives a term's zone. What has no term takes the working term's, or the latest's, since that is where the campus is. */
export function useZones() {
  const terms = useKnownTerms();
  const working = useWorkingTerm();
  const find = (termId?: string) => terms.find((term) => term.termId === termId);
  return (termId?: string) => (find(termId) ?? find(working) ?? latestOf(terms))?.timeZone ?? deviceZone;
}

/** An instant on the campus's clocks. */
export function When({ at, termId, exact }: { at: string; termId?: string; exact?: boolean }) {
  return (exact ? toTheSecond : dateTimeIn)(useZones()(termId), at);
}
