import type { Schemas } from '../../api/client';
import { PagedTable } from '../ui/PagedTable';
import { type Kind, labelled } from './fields';

export function RowNotes({ kind, label, notes }: { kind: Kind; label: string; notes: Schemas['RowNote'][] }) {
  return (
    <PagedTable
      label="Rows"
      rows={notes}
      rowKey={(_, i) => i}
      columns={[
        { name: 'Row', kind: 'number', cell: ({ row }) => row || '—' },
        { name: label, cell: ({ reason }) => labelled(kind, reason) },
      ]}
    />
  );
}
