import { useState } from 'react';
import { Link } from 'wouter';
import { type OwnTerm, termName, useBar } from '../enroll/terms';
import { countdown, dateTime } from '../lib/format';
import { type Me, useSession } from '../session/session';
import { useTimeLeft } from '../session/useTimeLeft';
import { Notice } from '../ui/Notice';

export const hasClosed = ({ closesAt }: OwnTerm, me: Me) =>
  closesAt !== undefined && Date.parse(closesAt) < Date.parse(me.serverTime);

function openTerms(me: Me | null, termId?: string) {
  if (me?.role !== 'STUDENT') return [];
  return me.terms.filter((term) => (!termId || term.termId === termId) && !hasClosed(term, me) && !term.archiveState);
}

/** The student's holds, opening times and running draws, for the terms that have not closed. For one term, also its closing. */
export function TermNotices({ termId }: { termId?: string }) {
  const { me } = useSession();
  const terms = openTerms(me, termId);
  const named = me?.role === 'STUDENT' ? me.terms.find((term) => term.termId === termId) : undefined;
  // A hold for every term is in each of them.
  const holds = [...new Set(terms.flatMap(({ hold }) => hold ?? []))];
  const termsOf = (hold: string) => terms.flatMap((term) => (term.hold === hold ? termName(term) : [])).join(', ');
  return (
    <>
      {holds.map((hold) => (
        <Notice key={hold} tone="warn" title={`You have a hold for ${termsOf(hold)}: ${hold}`}>
          You can’t add courses until it is lifted. <Link href="/my-courses">See who placed it</Link>.
        </Notice>
      ))}
      <OpeningNotices termId={termId} />
      {named && !named.archiveState && <ClosingNotice term={named} />}
    </>
  );
}

export function OpeningNotices({ termId }: { termId?: string }) {
  return openTerms(useSession().me, termId).map((term) => <OpeningNotice key={term.termId} term={term} />);
}

function OpeningNotice({ term }: { term: OwnTerm }) {
  const { termId, opensAt, drawRunning, timeZone } = term;
  const leftMs = useTimeLeft(opensAt);
  const bar = useBar(termId);
  const [waited] = useState(leftMs > 0);
  return (
    <>
      {drawRunning && (
        <Notice tone="warn" title={`The draw for ${termName(term)} is running`}>
          You can’t add or swap its courses until it ends. If you entered it, you will be told what you got.
        </Notice>
      )}
      {opensAt && leftMs > 0 && (
        <Notice
          tone="info"
          title={`Your opening time for ${termName(term)}`}
          aside={
            <span className="countdown" role="timer">
              {countdown(leftMs)}
            </span>
          }
        >
          {dateTime(opensAt, timeZone)}, by the server’s clock.
        </Notice>
      )}
      {waited && !bar && (
        <div role="alert">
          <Notice tone="good" title={`Your registration for ${termName(term)} is open`} />
        </div>
      )}
    </>
  );
}

function ClosingNotice({ term }: { term: OwnTerm }) {
  const closed = useBar(term.termId) === 'REGISTRATION_CLOSED';
  if (!term.closesAt) return null;
  const when = dateTime(term.closesAt, term.timeZone);
  if (!closed)
    return (
      <p className="muted">
        Registration for {termName(term)} closes {when}.
      </p>
    );
  return (
    <Notice tone="warn" title={`Registration for ${termName(term)} closed ${when}`}>
      Ask the registrar’s office about a late add.
    </Notice>
  );
}
