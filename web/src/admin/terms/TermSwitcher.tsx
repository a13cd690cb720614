import { Field } from '../../ui/Field';
import { useKnownTerms, useTermName } from './queries';
import { switchTerm, useWorkingTerm } from './workingTerm';

interface Props {
  /** Terms that courses name, though they may have no rules yet. */
  also?: string[];
  /** For a page that is always about one term. */
  required?: boolean;
  onSwitch?: (termId: string) => void;
}

export function TermSwitcher({ also = [], required, onSwitch = switchTerm }: Props) {
  const termId = useWorkingTerm();
  const terms = useKnownTerms();
  const nameOf = useTermName();
  const newestFirst = terms.toSorted((a, b) => (b.startsOn ?? '').localeCompare(a.startsOn ?? ''));
  const ids = [...new Set([...newestFirst.map((term) => term.termId), ...also, termId])].filter(Boolean);
  const archived = new Set(terms.filter((term) => term.archiveState).map((term) => term.termId));
  const option = (id: string) => (
    <option key={id} value={id}>
      {nameOf(id)}
    </option>
  );
  return (
    <div className="term-switcher">
      <Field label="Working term">
        <select value={termId} onChange={({ target }) => onSwitch(target.value)}>
          <option value="" disabled={required}>
            All terms
          </option>
          {ids.filter((id) => !archived.has(id)).map(option)}
          {archived.size > 0 && <optgroup label="Archived">{[...archived].map(option)}</optgroup>}
        </select>
      </Field>
    </div>
  );
}
