import { api, call } from '../../api/client';
import { count } from '../../lib/format';
import { ChangeButton } from '../ui/ChangeButton';
import { useFollowed } from '../workflows/useFollowed';

/** Acts on the entries with these ids, or without ids on every open one. */
export function ReplayOrPurge({ ids, total }: { ids?: number[]; total: number }) {
  const { follow } = useFollowed();
  const replay = () => call(api.POST('/api/v1/admin/dlq/replay', { body: ids ? { ids } : { all: true } })).then(follow);
  const purge = () =>
    call(api.DELETE('/api/v1/admin/dlq', { params: { query: ids ? { ids: ids.map(String) } : { all: true } } })).then(
      follow,
    );
  const [which, size, what] = [ids ? 'selected' : 'all', ids ? 'small' : '', count(total, 'dead letter')];
  return (
    <>
      <ChangeButton
        danger
        right="operate"
        label={`Purge ${which}`}
        look={size}
        title={`Purge ${what}?`}
        action="Purge"
        done="The purge has started."
        submit={purge}
      >
        <p>A purged change never takes effect. Its seat is freed, and the student is told. This can’t be undone.</p>
      </ChangeButton>
      <ChangeButton
        right="operate"
        label={`Replay ${which}`}
        look={`primary ${size}`}
        title={`Replay ${what}?`}
        action="Replay"
        done="The replay has started."
        submit={replay}
      >
        <p>Mend the cause first. An entry that fails again stays here, with a higher retry count.</p>
      </ChangeButton>
    </>
  );
}
