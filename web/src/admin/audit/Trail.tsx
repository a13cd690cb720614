import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, call, type Schemas } from '../../api/client';
import type { operations } from '../../api/schema';
import { words } from '../../lib/format';
import { When } from '../terms/zones';
import { QueryTable } from '../ui/QueryTable';
import { EntryDialog } from './EntryDialog';

interface Props {
  query: operations['searchAudit']['parameters']['query'];
  onPage: (page: number) => void;
  empty: ReactNode;
}

/** A page of the audit trail. */
export function Trail({ query, onPage, empty }: Props) {
  // The dialog is held here, since new entries push its row away.
  const [opened, setOpened] = useState<Schemas['AuditEntry']>();
  const trail = useQuery({
    queryKey: ['audit', query],
    queryFn: ({ signal }) => call(api.GET('/api/v1/admin/audit', { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: 5000,
  });
  return (
    <>
      <QueryTable
        label="Audit trail"
        query={trail}
        onPage={onPage}
        rowKey={(e) => e.eventId}
        empty={empty}
        columns={[
          {
            name: 'Change',
            kind: 'title',
            cell: (e) => (
              <div className="named">
                <strong>{words(e.action)}</strong>
                <small>{e.entityId.replace('\x1f', ' · ')}</small>
              </div>
            ),
          },
          {
            name: 'By',
            cell: (e) => (
              <div className="named">
                {e.actorName ?? (e.actorId ? '' : 'The system')}
                <small>{e.actorId}</small>
              </div>
            ),
          },
          { name: 'When', cell: (e) => <When exact at={e.occurredAt} /> },
          {
            name: 'Actions',
            kind: 'actions',
            cell: (e) => (
              <button
                className="button small"
                aria-haspopup="dialog"
                aria-label={`Details of ${words(e.action)} ${e.entityId}`}
                onClick={() => setOpened(e)}
              >
                Details
              </button>
            ),
          },
        ]}
      />
      {opened && <EntryDialog entry={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
