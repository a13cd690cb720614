import { useState } from 'react';
import { useRights } from '../../session/rights';
import { DialogButton } from '../../ui/DialogButton';
import { Check } from '../../ui/filters';
import { When } from '../terms/zones';
import { Table } from '../ui/Table';
import { LetterDialog } from './LetterDialog';
import { ReplayOrPurge } from './ReplayOrPurge';
import { type Letter, nameOf } from './words';

export function Letters({ letters }: { letters: Letter[] }) {
  const [ticked, setTicked] = useState<number[]>([]);
  const { operate } = useRights();
  // Only what is on screen counts, so that nothing is purged unseen.
  const shown = letters.map(({ id }) => id);
  const ids = ticked.filter((id) => shown.includes(id));
  const tick = (id: number, on: boolean) => setTicked(on ? [...ids, id] : ids.filter((other) => other !== id));
  return (
    <>
      {operate && (
        <div className="panel-header">
          <Check
            label="Select this page"
            value={ids.length === shown.length}
            onChange={(on) => setTicked(on ? shown : [])}
          />
          {ids.length > 0 && (
            <div className="actions">
              <ReplayOrPurge which="selected" letters={letters.filter(({ id }) => ids.includes(id))} />
            </div>
          )}
        </div>
      )}
      <Table
        label="Dead letters"
        rows={letters}
        rowKey={(l) => l.id}
        columns={[
          {
            name: 'Entry',
            kind: 'title',
            cell: (l) =>
              operate ? (
                <Check label={nameOf(l)} value={ids.includes(l.id)} onChange={(on) => tick(l.id, on)} />
              ) : (
                nameOf(l)
              ),
          },
          { name: 'Error', cell: (l) => l.error.code },
          { name: 'Failed', cell: (l) => <When at={l.metadata.failedAt} /> },
          { name: 'Retries', kind: 'number', cell: (l) => l.metadata.retryCount },
          {
            name: 'Actions',
            kind: 'actions',
            cell: (l) => (
              <DialogButton label="Details" subject={`of #${l.id}`} look="small">
                {(close) => <LetterDialog letter={l} onClose={close} />}
              </DialogButton>
            ),
          },
        ]}
      />
    </>
  );
}
