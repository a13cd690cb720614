import { useQuery } from '@tanstack/react-query';
import { completionsQuery } from '../../api/records';
import { gradeOf } from '../../records/words';
import { Loaded } from '../../ui/Loaded';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';

export function Completions({ userId }: { userId: string }) {
  return (
    <Panel title="Completions">
      <Loaded query={useQuery(completionsQuery(userId))}>
        {(list) => (
          <PagedTable
            label="Completions"
            rows={list}
            rowKey={(_, i) => i}
            empty={<p className="panel-body muted">None are on record. They come from an imported file.</p>}
            columns={[
              { name: 'Code', kind: 'title', cell: (c) => <strong>{c.code}</strong> },
              { name: 'Term', cell: (c) => c.termId ?? '—' },
              { name: 'Grade', cell: gradeOf },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
