import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Hold } from '../api/client';
import { holdsQuery } from '../api/records';
import { hasClosed } from '../schedule/TermNotices';
import type { Me } from '../session/session';
import { Notice } from '../ui/Notice';
import { sourceOf } from './words';

/** The student's holds that still stop something. */
export function OwnHolds({ me }: { me: Me }) {
  const query = holdsQuery(me.userId);
  // The session is read again every minute, so the list follows its holds, and needs no timer of its own.
  const { data: holds = [], error } = useQuery({
    ...query,
    queryKey: [...query.queryKey, ...me.terms.flatMap(({ hold }) => hold ?? [])] as typeof query.queryKey,
    placeholderData: keepPreviousData,
  });
  const stops = ({ termId, blocksDrops }: Hold) => {
    const term = me.terms.find((one) => one.termId === termId);
    return !term || (!term.archiveState && (blocksDrops || !hasClosed(term, me)));
  };
  return (
    <>
      {error && (
        <Notice tone="warn" title="Your holds did not load">
          {error.message}.
        </Notice>
      )}
      {holds.filter(stops).map((hold) => (
        <Notice key={hold.id} tone="warn" title={`You have a hold for ${hold.termId ?? 'every term'}: ${hold.reason}`}>
          It comes from <b>{sourceOf(hold)}</b>. Until they lift it, you can’t add{' '}
          {hold.blocksDrops ? 'or drop courses' : 'courses. It does not block drops'}.
        </Notice>
      ))}
    </>
  );
}
