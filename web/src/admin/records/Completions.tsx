import { useQuery } from '@tanstack/react-query';
import { completionsQuery } from '../../api/records';
import { gradeOf } from '../../records/words';
import { Loaded } from '../../ui/Loaded';
import { TermName } from '../terms/queries';
import { Nothing } from '../ui/Nothing';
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
            empty={<Nothing>None are on record. They come from an imported file.</Nothing>}
            columns={[
              { name: 'Code', kind: 'title', cell: (c) => <strong>{c.code}</strong> },
              { name: 'Term', cell: (c) => (c.termId ? <TermName termId={c.termId} /> : '—') },
              { name: 'Grade', cell: gradeOf },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
