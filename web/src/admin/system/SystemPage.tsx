import { useMutation, useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { count, dateTime, number, words } from '../../lib/format';
import { useRights } from '../../session/rights';
import { Badge } from '../../ui/Badge';
import { Empty } from '../../ui/Empty';
import { Facts } from '../../ui/Facts';
import { Loaded } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { MailPanel } from '../mail/MailPanel';
import { live } from '../ui/live';
import { Panel } from '../ui/Panel';
import { Stats } from '../ui/Stats';
import { Table } from '../ui/Table';
import { WorkflowLink } from '../ui/WorkflowLink';
import { WorkflowProgress } from '../workflows/WorkflowProgress';

const stores = ['redis', 'kafka', 'postgres', 'temporal'] as const;

const behind = (n: number | undefined, unit: string) =>
  n === undefined ? 'Unknown' : n === 0 ? 'Up to date' : `${count(n, unit)} behind`;

export function SystemPage() {
  const system = useQuery({ ...live, queryKey: ['system'], queryFn: () => call(api.GET('/api/v1/admin/system')) });
  const { operate } = useRights();
  const reconcile = useMutation({ mutationFn: () => call(api.POST('/api/v1/admin/reconcile')) });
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
      {reconcile.data && <WorkflowProgress title="Reconciliation" workflowId={reconcile.data.workflowId} />}
      <Loaded query={system}>
        {({ ledger, lag, eventLag, mail, deadLetters, lastReconciliation, unreachable }) => (
          <>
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
                empty={<Empty title="No pass has finished yet" text="Passes run on a schedule, or when you ask." />}
                columns={[
                  { name: 'Pass', kind: 'title', cell: (r) => <strong>{words(r.pass)}</strong> },
                  { name: 'Finished', cell: (r) => dateTime(r.finishedAt) },
                  { name: 'Checked', kind: 'number', cell: (r) => number(r.checked) },
                  { name: 'Mended', kind: 'number', cell: (r) => number(r.mended) },
                ]}
              />
            </Panel>
          </>
        )}
      </Loaded>
    </>
  );
}
