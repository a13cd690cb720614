import { useBar, useHasCome, useOwnTerm } from '../enroll/terms';
import { useOwnHolds } from '../records/useOwnHolds';

/** What keeps a student from changing their seats in a term, so that no button is offered in vain. */
export function useLocks(termId?: string) {
  const bar = useBar(termId);
  const pastDeadline = useHasCome(useOwnTerm(termId)?.dropDeadline);
  const dropsHeld = useOwnHolds().data?.some((hold) => hold.blocksDrops && (hold.termId ?? termId) === termId) ?? false;
  return { bar, pastDeadline, dropsHeld };
}

export type Locks = ReturnType<typeof useLocks>;
