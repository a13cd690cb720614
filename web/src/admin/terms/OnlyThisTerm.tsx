import { Notice } from '../../ui/Notice';
import { useTermName } from './queries';
import { switchTerm, useWorkingTerm } from './workingTerm';

/** For a list in which something that the working term hides could be taken to be missing. */
export function OnlyThisTerm({ what }: { what: string }) {
  const termId = useWorkingTerm();
  const nameOf = useTermName();
  if (!termId) return null;
  const all = (
    <button type="button" className="button small" onClick={() => switchTerm('')}>
      Show all terms
    </button>
  );
  return (
    <Notice tone="info" aside={all}>
      Only the {what} of {nameOf(termId)} are shown.
    </Notice>
  );
}
