import { Notice } from '../../ui/Notice';
import { dateTimeIn } from '../ui/time';
import type { Term } from './queries';

/** Warns if a term's registration is open before its draw. */
export function OpensEarly({ term: { opensAt, timeZone }, at }: { term: Term; at: string }) {
  if (opensAt && Date.parse(opensAt) > Date.parse(at)) return null;
  return (
    <Notice tone="warn" title="Students can enroll ahead of the draw">
      {opensAt ? `Registration is open from ${dateTimeIn(timeZone, opensAt)}.` : 'The term has no opening time.'} To
      keep the seats for the draw, edit the term so that it opens afterwards.
    </Notice>
  );
}
