import { type ComponentProps, useState } from 'react';
import { Pager } from '../../ui/Pager';
import { Table } from './Table';

const size = 10;

/** A table of rows that are all at hand, ten at a time. */
export function PagedTable<T>({ rows, ...table }: ComponentProps<typeof Table<T>>) {
  const [page, setPage] = useState(0);
  return (
    <>
      <Table {...table} rows={rows.slice(page * size, (page + 1) * size)} />
      <Pager of={{ page, size, totalElements: rows.length }} onPage={setPage} />
    </>
  );
}
