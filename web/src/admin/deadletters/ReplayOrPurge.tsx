import { api, call } from '../../api/client';
import { count, number } from '../../lib/format';
import { Notice } from '../../ui/Notice';
import { ChangeButton } from '../ui/ChangeButton';
import { useFollowed } from '../workflows/useFollowed';
import { kinds, type Letter, readLetter } from './words';

interface Props {
  which: 'selected' | 'all';
  /** The entries on screen. A dialog keeps those that it opened with, so one that arrives later is left alone. */
  letters: Letter[];
  /** How many match the filters, on every page. */
  total?: number;
  /** No filter hides an entry, so a replay, which loses nothing, may take every one. */
  unfiltered?: boolean;
}

export function ReplayOrPurge({ which, letters, total = letters.length, unfiltered }: Props) {
  const { follow } = useFollowed();
  const ids = letters.map(({ id }) => id);
  const replay = () =>
    call(api.POST('/api/v1/admin/dlq/replay', { body: unfiltered ? { all: true } : { ids } })).then(follow);
  const purge = () =>
    call(api.DELETE('/api/v1/admin/dlq', { params: { query: { ids: [ids.join(',')] } } })).then(follow);
  const size = which === 'selected' ? 'small' : '';
  const partial = total > ids.length;
  const shown = partial ? 'this page' : which;
  const found = letters.map((letter) => readLetter(letter).kind);
  return (
    <>
      <ChangeButton
        danger
        right="operate"
        label={`Purge ${shown}`}
        look={size}
        title={`Purge ${count(ids.length, 'dead letter')}?`}
        action="Purge"
        done="The purge has started."
        submit={purge}
      >
        <p>A purged change never takes effect. This can’t be undone.</p>
        <ul className="examples">
          {[...new Set(found)].map((kind) => (
            <li key={kind}>
              <strong>
                {kinds[kind][0]} ({number(found.filter((one) => one === kind).length)}).
              </strong>{' '}
              {kinds[kind][1]}
            </li>
          ))}
        </ul>
        {partial && <Notice tone="info">The {number(total - ids.length)} on other pages stay.</Notice>}
      </ChangeButton>
      <ChangeButton
        right="operate"
        label={`Replay ${unfiltered ? which : shown}`}
        look={`primary ${size}`}
        title={`Replay ${count(unfiltered ? total : ids.length, 'dead letter')}?`}
        action="Replay"
        done="The replay has started."
        submit={replay}
      >
        <p>Mend the cause first. An entry that fails again stays here, with a higher retry count.</p>
      </ChangeButton>
    </>
  );
}
