import type { Hold } from '../api/client';
import { termName } from '../enroll/terms';
import { hasClosed } from '../schedule/TermNotices';
import type { Me } from '../session/session';
import { Notice } from '../ui/Notice';
import { useOwnHolds } from './useOwnHolds';
import { sourceOf } from './words';

/** The student's holds that still stop something. */
export function OwnHolds({ me }: { me: Me }) {
  const { data: holds = [], error } = useOwnHolds();
  const stops = ({ termId, blocksDrops }: Hold) => {
    const term = me.terms.find((one) => one.termId === termId);
    return !term || (!term.archiveState && (blocksDrops || !hasClosed(term, me)));
  };
  const scopeOf = ({ termId }: Hold) =>
    termId ? termName(me.terms.find((one) => one.termId === termId) ?? { termId }) : 'every term';
  return (
    <>
      {error && (
        <Notice tone="warn" title="Your holds did not load">
          {error.message}.
        </Notice>
      )}
      {holds.filter(stops).map((hold) => (
        <Notice key={hold.id} tone="warn" title={`You have a hold for ${scopeOf(hold)}: ${hold.reason}`}>
          It comes from <b>{sourceOf(hold)}</b>. Until they lift it, you can’t add{' '}
          {hold.blocksDrops ? 'or drop courses' : 'courses. It does not block drops'}.
        </Notice>
      ))}
    </>
  );
}
