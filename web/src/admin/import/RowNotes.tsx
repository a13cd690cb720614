import type { Schemas } from '../../api/client';
import { PagedTable } from '../ui/PagedTable';
import { onThisScreen } from './advice';

export function RowNotes({ label, notes }: { label: string; notes: Schemas['RowNote'][] }) {
  return (
    <PagedTable
      label="Rows"
      rows={notes}
      rowKey={(_, i) => i}
      columns={[
        { name: 'Row', kind: 'number', cell: ({ row }) => row || '—' },
        { name: label, cell: ({ reason }) => onThisScreen(reason) },
      ]}
    />
  );
}
