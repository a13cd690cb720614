import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { dateTime } from '../../lib/format';
import { useRights } from '../../session/rights';
import { DialogButton } from '../../ui/DialogButton';
import { Check } from '../../ui/filters';
import { Table } from '../ui/Table';
import { LetterDialog } from './LetterDialog';
import { ReplayOrPurge } from './ReplayOrPurge';

type Letter = Schemas['DeadLetter'];

/** A parked record may be anything at all, so its fields are checked. */
function subjectOf({ originalPayload }: Letter): string {
  const { userId, courseId } = (originalPayload ?? {}) as { userId?: unknown; courseId?: unknown };
  return typeof userId === 'string' && typeof courseId === 'string' ? `${userId} in ${courseId}` : 'Unreadable record';
}

const nameOf = (letter: Letter) => `#${letter.id} · ${subjectOf(letter)}`;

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
              <ReplayOrPurge ids={ids} total={ids.length} />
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
          { name: 'Failed', cell: (l) => dateTime(l.metadata.failedAt) },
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
