import { useTerm } from './useTerm';

export function TermPicker() {
  const { termId, terms, setTerm } = useTerm();
  if (!termId) return null;
  // A term from the address shows even when it is archived or unknown, so that it can be seen and left.
  const options = terms.some((term) => term.termId === termId) ? terms : [{ termId, name: termId }, ...terms];
  return (
    <select className="term-picker" aria-label="Term" value={termId} onChange={(event) => setTerm(event.target.value)}>
      {options.map((term) => (
        <option key={term.termId} value={term.termId}>
          {term.name}
        </option>
      ))}
    </select>
  );
}
