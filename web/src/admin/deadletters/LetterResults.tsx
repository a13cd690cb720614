import { words } from '../../lib/format';
import { Meter } from '../../ui/Meter';
import { Pager } from '../../ui/Pager';
import { Table } from '../ui/Table';
import type { ResultProps } from '../workflows/WorkflowProgress';

interface Results {
  total: number;
  counts: Record<string, number>;
  entries: { id: number; outcome: string; detail?: string }[];
}

const isResults = (result: object): result is Results => 'counts' in result;

/** The result of a replay or purge. */
export function LetterResults({ result, paging }: ResultProps) {
  if (!isResults(result)) return null;
  return (
    <>
      {Boolean(result.counts.WAITING) && (
        <div className="panel-body">
          <Meter value={result.total - (result.counts.WAITING ?? 0)} max={result.total} />
        </div>
      )}
      <details open={Boolean(result.counts.FAILED)}>
        <summary>Outcome of each entry</summary>
        <Table
          label="Outcomes"
          rows={result.entries}
          rowKey={({ id }) => id}
          columns={[
            { name: 'Entry', cell: ({ id }) => `#${id}` },
            { name: 'Outcome', cell: ({ outcome }) => words(outcome) },
            { name: 'Detail', cell: ({ detail }) => detail },
          ]}
        />
        <Pager of={{ ...paging, totalElements: result.total }} onPage={paging.onPage} />
      </details>
    </>
  );
}
