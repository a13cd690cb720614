import { useEffect, useState } from 'react';
import type { Schemas } from '../api/client';
import { countdown, dateTime } from '../lib/format';
import { useSession } from '../session/session';
import { Notice } from '../ui/Notice';

/** The student's holds and opening times, for the terms that have not closed. */
export function TermNotices({ termId }: { termId?: string }) {
  const { me } = useSession();
  if (me?.role !== 'STUDENT') return null;
  const now = Date.parse(me.serverTime);
  return me.terms
    .filter((term) => (!termId || term.termId === termId) && !(term.closesAt && Date.parse(term.closesAt) < now))
    .filter((term) => !term.archiveState)
    .map((term) => <TermNotice key={term.termId} term={term} clockOffsetMs={me.clockOffsetMs} />);
}

function TermNotice({
  term: { termId, hold, opensAt },
  clockOffsetMs,
}: {
  term: Schemas['OwnTerm'];
  clockOffsetMs: number;
}) {
  const [deviceNow, setDeviceNow] = useState(Date.now);
  const leftMs = opensAt ? Date.parse(opensAt) - deviceNow - clockOffsetMs : 0;
  const [waited] = useState(leftMs > 0);
  useEffect(() => {
    if (leftMs <= 0) return;
    const timer = setTimeout(() => setDeviceNow(Date.now()), leftMs % 1000 || 1000);
    return () => clearTimeout(timer);
  }, [leftMs]);
  return (
    <>
      {hold && (
        <Notice tone="warn" title={`You have a hold for ${termId}: ${hold}`}>
          You can’t add its courses until the registrar’s office lifts the hold.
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
      {waited && leftMs <= 0 && (
        <div role="alert">
          <Notice tone="good" title={`Your registration for ${termId} is open`} />
        </div>
      )}
    </>
  );
}
