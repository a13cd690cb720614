import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { Pager } from '../../ui/Pager';
import { Table } from '../ui/Table';
import { onThisScreen } from './advice';

const size = 10;

export function RowNotes({ label, notes }: { label: string; notes: Schemas['RowNote'][] }) {
  const [page, setPage] = useState(0);
  return (
    <>
      <Table
        label="Rows"
        rows={notes.slice(page * size, (page + 1) * size)}
        rowKey={(_, i) => i}
        columns={[
          { name: 'Row', kind: 'number', cell: ({ row }) => row || '—' },
          { name: label, cell: ({ reason }) => onThisScreen(reason) },
        ]}
      />
      <Pager of={{ page, size, totalElements: notes.length }} onPage={setPage} />
    </>
  );
}
