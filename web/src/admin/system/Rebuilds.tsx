import type { Schemas } from '../../api/client';
import { count } from '../../lib/format';
import { Badge } from '../../ui/Badge';
import { When } from '../terms/zones';
import { Nothing } from '../ui/Nothing';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';

type Rebuild = Schemas['Rebuild'];

export function Rebuilds({ rebuilds, open }: { rebuilds: Rebuild[]; open: boolean }) {
  const took = (rebuild: Rebuild) => {
    const { startedAt, finishedAt } = rebuild;
    if (finishedAt) return count(Math.round((Date.parse(finishedAt) - Date.parse(startedAt)) / 100) / 10, 'second');
    return rebuild === rebuilds[0] && !open ? (
      <Badge tone="info">Under way</Badge>
    ) : (
      <Badge tone="warn">Cut short</Badge>
    );
  };
  return (
    <Panel title="Rebuilds">
      <PagedTable
        label="Rebuilds"
        rows={rebuilds}
        rowKey={(r) => r.epoch}
        empty={<Nothing>No rebuild is on record.</Nothing>}
        columns={[
          {
            name: 'Started',
            kind: 'title',
            cell: (r) => (
              <strong>
                <When exact at={r.startedAt} />
              </strong>
            ),
          },
          { name: 'Cause', cell: ({ cause }) => cause.charAt(0).toUpperCase() + cause.slice(1) },
          { name: 'Took', cell: took },
          { name: 'Epoch', kind: 'number', cell: (r) => r.epoch },
        ]}
      />
    </Panel>
  );
}
