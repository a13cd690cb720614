import { useMutation, useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { count, number, words } from '../../lib/format';
import { useRights } from '../../session/rights';
import { Badge } from '../../ui/Badge';
import { Facts } from '../../ui/Facts';
import { Loaded } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { MailPanel } from '../mail/MailPanel';
import { When } from '../terms/zones';
import { live } from '../ui/live';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { Stats } from '../ui/Stats';
import { Table } from '../ui/Table';
import { WorkflowLink } from '../ui/WorkflowLink';
import { useFollowed } from '../workflows/useFollowed';
import { WorkflowProgress } from '../workflows/WorkflowProgress';
import { Passes } from './Passes';
import { Rebuilds } from './Rebuilds';

const stores = ['redis', 'kafka', 'postgres', 'temporal'] as const;

const outages = {
  redis: 'Nobody can enroll or drop until it is back, and the ledger may then be rebuilt.',
  kafka: 'Nobody can enroll or drop until it is back. What was accepted is kept.',
  postgres: 'Adds and drops sent to the API are still taken, and wait in the log. Most pages can’t load.',
  temporal: 'Students can still enroll, but their changes show as processing, and no job runs.',
};

const behind = (n: number | undefined, unit: string) =>
  n === undefined ? 'Unknown' : n === 0 ? 'Up to date' : `${count(n, unit)} behind`;

export function SystemPage() {
  const system = useQuery({ ...live, queryKey: ['system'], queryFn: () => call(api.GET('/api/v1/admin/system')) });
  const { operate } = useRights();
  const { workflowId, follow } = useFollowed();
  const reconcile = useMutation({ mutationFn: () => call(api.POST('/api/v1/admin/reconcile')).then(follow) });
  return (
    <>
      <PageHeader title="System" lead="The ledger, the log and Postgres, and whether they agree.">
        <WorkflowLink url={system.data?.temporalUiUrl ?? ''} />
        {operate && (
          <button className="button primary" disabled={reconcile.isPending} onClick={() => reconcile.mutate()}>
            Reconcile now
          </button>
        )}
      </PageHeader>
      {reconcile.error && <Notice tone="bad">{reconcile.error.message}</Notice>}
      {workflowId && (
        <WorkflowProgress key={workflowId} title="Reconciliation" workflowId={workflowId} Result={Passes} />
      )}
      <Loaded query={system}>
        {({ ledger, lag, eventLag, mail, deadLetters, lastReconciliation, rebuilds = [], unreachable }) => (
          <>
            {unreachable.map((store) => (
              <Notice key={store} tone="bad" title={`${words(store)} is not answering`}>
                {outages[store]}
              </Notice>
            ))}
            <Stats
              of={[
                unreachable.includes('redis')
                  ? ['Ledger', 'Unknown', 'Redis is not answering']
                  : ['Ledger', ledger.open ? 'Open' : 'Closed', `epoch ${ledger.epoch}`],
                ['Pending', unreachable.includes('redis') ? '—' : ledger.pending, 'changes not yet settled'],
                ['Lag', lag?.total ?? '—', 'records behind the log'],
                ['Dead letters', unreachable.includes('postgres') ? '—' : deadLetters, 'to replay or purge'],
              ]}
            />
            <div className="columns">
              <Panel title="Stores">
                <div className="panel-body">
                  <Facts
                    of={Object.fromEntries(
                      stores.map((store) => [
                        words(store),
                        unreachable.includes(store) ? (
                          <Badge tone="bad">Not answering</Badge>
                        ) : (
                          <Badge tone="good">Answering</Badge>
                        ),
                      ]),
                    )}
                  />
                </div>
              </Panel>
              <Panel title="Lag">
                <div className="panel-body">
                  <Facts
                    of={{
                      'Log, by partition': lag?.byPartition.map(number).join(' · ') ?? 'Unknown',
                      Journal: behind(eventLag?.journal, 'row'),
                      'Audit trail': behind(eventLag?.audit, 'record'),
                      Notifications: behind(eventLag?.notifications, 'record'),
                    }}
                  />
                </div>
              </Panel>
            </div>
            {mail && <MailPanel mail={mail} />}
            <Panel title="Last reconciliation">
              <Table
                label="Passes"
                rows={lastReconciliation}
                rowKey={(r) => r.pass}
                empty={
                  <Nothing>
                    {unreachable.includes('postgres') ? 'Only Postgres has these.' : 'No pass has finished yet.'}
                  </Nothing>
                }
                columns={[
                  { name: 'Pass', kind: 'title', cell: (r) => <strong>{words(r.pass)}</strong> },
                  { name: 'Finished', cell: (r) => <When at={r.finishedAt} /> },
                  { name: 'Checked', kind: 'number', cell: (r) => number(r.checked) },
                  { name: 'Mended', kind: 'number', cell: (r) => number(r.mended) },
                ]}
              />
            </Panel>
            {!unreachable.includes('postgres') && <Rebuilds rebuilds={rebuilds} open={ledger.open} />}
          </>
        )}
      </Loaded>
    </>
  );
}
