import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { date } from '../../lib/format';
import { usePathId, useUrlState } from '../../lib/url';
import { useRights } from '../../session/rights';
import { Facts } from '../../ui/Facts';
import { Loaded } from '../../ui/Loaded';
import { NotFound } from '../../ui/NotFound';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { Checklist } from '../setup/Checklist';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { QueryTable } from '../ui/QueryTable';
import { dateTimeIn } from '../ui/time';
import { useFollowed } from '../workflows/useFollowed';
import { WorkflowProgress } from '../workflows/WorkflowProgress';
import { Clashes } from './Clashes';
import { EditTerm } from './EditTerm';
import { LearningSystems } from './LearningSystems';
import { loadStandings, useTerms } from './queries';
import { standingColumns } from './standingColumns';
import { Archive, DeleteTerm, RemoveRules, Rollover, Unarchive } from './TermActions';
import { TermResult } from './TermResult';
import { UnmetPrerequisites } from './UnmetPrerequisites';
import { inTerm } from './workingTerm';

const states = {
  ARCHIVING: 'This term is being archived',
  ARCHIVED: 'This term is archived',
  RESTORING: 'This term is being unarchived',
};

export function TermPage() {
  const termId = usePathId();
  const { edit } = useRights();
  const { workflowId } = useFollowed();
  return (
    <Loaded query={useTerms()}>
      {(terms) => {
        const term = terms.find((t) => t.termId === termId);
        if (!term) return <NotFound what="Term" />;
        const { archiveState } = term;
        const when = (instant?: string) => (instant ? dateTimeIn(term.timeZone, instant) : 'Not set');
        return (
          <>
            <PageHeader
              title={term.name ?? termId}
              lead={term.name && termId}
              back={{ href: '/admin/terms', label: 'Terms' }}
            >
              {!archiveState && <EditTerm term={term} />}
              <Rollover term={term} />
              {archiveState !== 'ARCHIVED' && <Archive term={term} />}
              {archiveState ? <Unarchive term={term} /> : <DeleteTerm term={term} />}
            </PageHeader>
            {archiveState && (
              <Notice tone="info" title={states[archiveState]}>
                It is read-only, and so are its courses, pools and enrollments.
              </Notice>
            )}
            {term.drawRunning && (
              <Notice tone="info" title="This term’s draw is running">
                It gives no other seat meanwhile. <Link href={inTerm('/admin/draws', termId)}>See its progress</Link>.
              </Notice>
            )}
            {workflowId && (
              <WorkflowProgress key={workflowId} title="Workflow" workflowId={workflowId} Result={TermResult} />
            )}
            <Checklist termId={termId} />
            <Panel title="Dates and rules" actions={!archiveState && <RemoveRules term={term} />}>
              <div className="panel-body paired">
                <Facts
                  of={{
                    'First day': term.startsOn ? date(term.startsOn) : 'Not set',
                    'Last day': term.endsOn ? date(term.endsOn) : 'Not set',
                    'Registration opens': when(term.opensAt),
                    'Registration closes': when(term.closesAt),
                    'Drop deadline': when(term.dropDeadline),
                    'Credit limit': term.maxCredits ?? 'Not set',
                    'Offer hours': term.offerHours ?? 'Not set',
                    'Campus time zone': term.timeZone,
                  }}
                />
              </div>
            </Panel>
            <Standings termId={termId} readOnly={Boolean(archiveState) || !edit} />
            <Clashes key={termId} termId={termId} />
            <UnmetPrerequisites key={`unmet ${termId}`} termId={termId} />
            <LearningSystems termId={termId} dated={Boolean(term.startsOn && term.endsOn)} />
          </>
        );
      }}
    </Loaded>
  );
}

function Standings({ termId, readOnly }: { termId: string; readOnly: boolean }) {
  const { page, setPage } = useUrlState();
  const standings = useQuery({
    queryKey: ['standings', termId, page],
    queryFn: () => loadStandings(termId, page),
    placeholderData: keepPreviousData,
  });
  const actions = (
    <>
      <Link className="button small" href="/admin/users?role=STUDENT">
        Find a student
      </Link>
      <Link className="button small" href={inTerm('/admin/import', termId, { kind: 'standings' })}>
        Import a file
      </Link>
    </>
  );
  return (
    <Panel title="Students’ own rules" actions={!readOnly && actions}>
      <QueryTable
        label="Standings"
        query={standings}
        onPage={setPage}
        rowKey={(s) => s.userId}
        empty={
          <Nothing>
            Every student follows the term’s rules.
            {!readOnly && ' Set an opening time, a credit limit or a hold on a student’s page, or import many at once.'}
          </Nothing>
        }
        columns={[
          { name: 'Student', kind: 'title', cell: (s) => <Named kind="users" id={s.userId} /> },
          ...standingColumns,
        ]}
      />
    </Panel>
  );
}
