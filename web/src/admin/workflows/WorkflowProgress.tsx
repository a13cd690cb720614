import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ComponentType, useEffect, useState } from 'react';
import { refresh } from '../../api/queryClient';
import { number, words } from '../../lib/format';
import { Badge } from '../../ui/Badge';
import { Loaded } from '../../ui/Loaded';
import { Meter } from '../../ui/Meter';
import { Notice } from '../../ui/Notice';
import { Panel } from '../ui/Panel';
import { WorkflowLink } from '../ui/WorkflowLink';
import { countsIn, isFailure, outcomeOf } from './outcome';
import { workflowQuery } from './queries';

/** The OpenAPI document leaves a result untyped, so each kind of workflow brings a view of its own. */
export interface ResultProps {
  result: object;
  /** Of the result's entries. */
  paging: { page: number; size: number; onPage: (page: number) => void };
}

interface Props {
  title: string;
  workflowId: string;
  Result?: ComponentType<ResultProps>;
}

export function WorkflowProgress({ title, workflowId, Result }: Props) {
  const [page, setPage] = useState(0);
  const workflow = useQuery({
    ...workflowQuery(workflowId, page),
    refetchInterval: ({ state }) => state.data?.status === 'RUNNING' && 700,
    placeholderData: keepPreviousData,
  });
  const status = workflow.data?.status;
  // A term's runs share one id, so a second may begin and end between two reads.
  const stage = status === 'RUNNING' ? workflow.data?.progress?.step : workflow.dataUpdatedAt;
  useEffect(
    () => void refresh('deadLetters', 'system', 'terms', 'facets', 'courses', 'clashes', 'draws', 'setup'),
    [status, stage],
  );
  const [outcome, tone] = workflow.data ? outcomeOf(workflow.data) : [];
  return (
    <Panel title={title} actions={<WorkflowLink url={workflow.data?.uiUrl ?? ''} />}>
      <Loaded query={workflow}>
        {({ status, progress, result, error }) => (
          <>
            <div className="panel-body stack">
              <div className="actions" role="status">
                <Badge tone={tone} busy={status === 'RUNNING'}>
                  {outcome}
                </Badge>
                {countsIn(result).map(([outcome, n]) => (
                  <Badge key={outcome} tone={isFailure(outcome) ? 'bad' : undefined}>
                    {number(n)} {words(outcome).toLowerCase()}
                  </Badge>
                ))}
                <small>{workflowId}</small>
              </div>
              {progress && status !== 'COMPLETED' && (
                <div className="seats">
                  <span>
                    {progress.step}
                    {progress.total > 0 && `: ${number(progress.done)} of ${number(progress.total)}`}
                  </span>
                  {progress.total > 0 && <Meter value={progress.done} max={progress.total} />}
                </div>
              )}
              {error && <Notice tone="bad">{error}</Notice>}
            </div>
            {Result && typeof result === 'object' && result && (
              <Result result={result} paging={{ page, size: 200, onPage: setPage }} />
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
