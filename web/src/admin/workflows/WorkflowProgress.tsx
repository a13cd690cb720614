import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { api, call } from '../../api/client';
import { refresh } from '../../api/queryClient';
import { number, words } from '../../lib/format';
import { Badge } from '../../ui/Badge';
import { Loaded } from '../../ui/Loaded';
import { Meter } from '../../ui/Meter';
import { Notice } from '../../ui/Notice';
import { Pager } from '../../ui/Pager';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { WorkflowLink } from '../ui/WorkflowLink';

/** The result of a replay or purge, which the OpenAPI document leaves untyped. */
interface Results {
  total: number;
  counts: Record<string, number>;
  entries: { id: number; outcome: string; detail?: string }[];
}

const isResults = (result: unknown): result is Results =>
  typeof result === 'object' && result !== null && 'counts' in result;

export function WorkflowProgress({ title, workflowId }: { title: string; workflowId: string }) {
  const [page, setPage] = useState(0);
  const workflow = useQuery({
    queryKey: ['workflow', workflowId, page],
    queryFn: () =>
      call(api.GET('/api/v1/admin/workflows/{workflowId}', { params: { path: { workflowId }, query: { page } } })),
    refetchInterval: ({ state }) => state.data?.status === 'RUNNING' && 700,
  });
  const status = workflow.data?.status;
  useEffect(() => void refresh('deadLetters', 'system'), [status]);
  const tone = status === 'RUNNING' ? 'info' : status === 'COMPLETED' ? 'good' : 'bad';
  return (
    <Panel title={title} actions={<WorkflowLink url={workflow.data?.uiUrl ?? ''} />}>
      <Loaded query={workflow}>
        {({ status, result, error }) => (
          <>
            <div className="panel-body stack">
              <div className="actions" role="status">
                <Badge tone={tone} busy={status === 'RUNNING'}>
                  {words(status)}
                </Badge>
                {isResults(result) &&
                  Object.entries(result.counts).map(([outcome, n]) => (
                    <Badge key={outcome} tone={outcome === 'FAILED' ? 'bad' : undefined}>
                      {number(n)} {words(outcome).toLowerCase()}
                    </Badge>
                  ))}
                <small>{workflowId}</small>
              </div>
              {isResults(result) && <Meter value={result.total - (result.counts.WAITING ?? 0)} max={result.total} />}
              {error && <Notice tone="bad">{error}</Notice>}
            </div>
            {isResults(result) && (
              <details>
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
                <Pager of={{ page, size: 200, totalElements: result.total }} onPage={setPage} />
              </details>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
