import type { Schemas } from '../../api/client';
import { Pager } from '../../ui/Pager';
import { type Column, Table } from '../ui/Table';
import type { ResultProps } from '../workflows/WorkflowProgress';

export const refusedColumns: Column<Schemas['RefusedRow']>[] = [
  { name: 'Row', kind: 'number', cell: ({ row }) => row },
  { name: 'Student', cell: ({ userId }) => userId },
  { name: 'Course', cell: ({ courseId }) => courseId },
  { name: 'Reason', cell: ({ reason }) => reason },
];

type Result = Pick<Schemas['MoveInCheck'], 'counts' | 'entries'>;

const isResult = (result: object): result is Result => 'countsByCode' in result;

/** The result of an import of enrollments. */
export function RefusedRows({ result, paging }: ResultProps) {
  if (!isResult(result)) return null;
  return (
    <>
      <Table label="Refused rows" rows={result.entries} rowKey={({ row }) => row} columns={refusedColumns} />
      <Pager of={{ ...paging, totalElements: result.counts.REFUSED }} onPage={paging.onPage} />
    </>
  );
}
