import { useState } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../api/client';
import { countdown, dateTime } from '../lib/format';
import { type Me, useSession } from '../session/session';
import { useTimeLeft } from '../session/useTimeLeft';
import { Notice } from '../ui/Notice';

export const hasClosed = ({ closesAt }: Schemas['OwnTerm'], me: Me) =>
  closesAt !== undefined && Date.parse(closesAt) < Date.parse(me.serverTime);

function openTerms(me: Me | null, termId?: string) {
  if (me?.role !== 'STUDENT') return [];
  return me.terms.filter((term) => (!termId || term.termId === termId) && !hasClosed(term, me) && !term.archiveState);
}

/** The student's holds, opening times and running draws, for the terms that have not closed. */
export function TermNotices({ termId }: { termId?: string }) {
  const terms = openTerms(useSession().me, termId);
  // A hold for every term is in each of them.
  const holds = [...new Set(terms.flatMap(({ hold }) => hold ?? []))];
  const termsOf = (hold: string) => terms.flatMap((term) => (term.hold === hold ? term.termId : [])).join(', ');
  return (
    <>
      {holds.map((hold) => (
        <Notice key={hold} tone="warn" title={`You have a hold for ${termsOf(hold)}: ${hold}`}>
          You can’t add courses until it is lifted. <Link href="/my-courses">See who placed it</Link>.
        </Notice>
      ))}
      <OpeningNotices termId={termId} />
    </>
  );
}

export function OpeningNotices({ termId }: { termId?: string }) {
  return openTerms(useSession().me, termId).map((term) => <OpeningNotice key={term.termId} term={term} />);
}

function OpeningNotice({ term: { termId, opensAt, drawRunning } }: { term: Schemas['OwnTerm'] }) {
  const leftMs = useTimeLeft(opensAt);
  const [waited] = useState(leftMs > 0);
  return (
    <>
      {drawRunning && (
        <Notice tone="warn" title={`The draw for ${termId} is running`}>
          You can’t add or swap its courses until it ends. If you entered it, you will be told what you got.
        </Notice>
      )}
      {opensAt && leftMs > 0 && (
        <Notice
          tone="info"
          title={`Your opening time for ${termId}`}
          aside={
            <span className="countdown" role="timer">
              {countdown(leftMs)}
            </span>
          }
        >
          {dateTime(opensAt)}, by the server’s clock.
        </Notice>
      )}
      {waited && leftMs <= 0 && !drawRunning && (
        <div role="alert">
          <Notice tone="good" title={`Your registration for ${termId} is open`} />
        </div>
      )}
    </>
  );
}
