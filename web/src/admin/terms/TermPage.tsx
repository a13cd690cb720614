import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { dateTime } from '../../lib/format';
import { usePathId, useUrlState } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Facts } from '../../ui/Facts';
import { Loaded } from '../../ui/Loaded';
import { NotFound } from '../../ui/NotFound';
import { PageHeader } from '../../ui/PageHeader';
import { Pager } from '../../ui/Pager';
import { ChangeButton } from '../ui/ChangeButton';
import { saveEdit } from '../ui/edit';
import { Named } from '../ui/Named';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { editableTerm } from './editableTerm';
import { EditTerm } from './EditTerm';
import { loadStandings, useTerms } from './queries';
import { standingColumns } from './standingColumns';

const noRules = { opensAt: null, closesAt: null, dropDeadline: null, maxCredits: null };

const when = (instant?: string) => (instant ? dateTime(instant) : 'Not set');

export function TermPage() {
  const termId = usePathId();
  return (
    <Loaded query={useTerms()}>
      {(terms) => {
        const term = terms.find((t) => t.termId === termId);
        if (!term) return <NotFound what="Term" />;
        return (
          <>
            <PageHeader title={termId} back={{ href: '/admin/terms', label: 'Terms' }}>
              <EditTerm term={term} />
              <ChangeButton
                danger
                label="Remove rules"
                title={`Remove the rules of ${termId}?`}
                action="Remove rules"
                done="The term’s rules are removed."
                submit={(_, attempt) => saveEdit(editableTerm(term), noRules, attempt)}
              >
                <p>
                  Its window, drop deadline and credit limit go, so registration is open from now on. Its courses and
                  students’ own rules stay.
                </p>
              </ChangeButton>
            </PageHeader>
            <Panel title="Rules">
              <div className="panel-body">
                <Facts
                  of={{
                    'Registration opens': when(term.opensAt),
                    'Registration closes': when(term.closesAt),
                    'Drop deadline': when(term.dropDeadline),
                    'Credit limit': term.maxCredits ?? 'Not set',
                    'Campus time zone': term.timeZone,
                  }}
                />
              </div>
            </Panel>
            <Standings termId={termId} />
          </>
        );
      }}
    </Loaded>
  );
}

function Standings({ termId }: { termId: string }) {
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
      <Link className="button small" href={`/admin/import?kind=standings&term=${encodeURIComponent(termId)}`}>
        Import a file
      </Link>
    </>
  );
  return (
    <Panel title="Holds and opening times" actions={actions}>
      <Loaded query={standings}>
        {(list) => (
          <>
            <Table
              label="Standings"
              rows={list.content}
              rowKey={(s) => s.userId}
              empty={
                <Empty
                  title="Every student follows the term’s rules"
                  text="Set a hold on a student’s page, or import many at once."
                />
              }
              columns={[
                { name: 'Student', kind: 'title', cell: (s) => <Named kind="users" id={s.userId} /> },
                ...standingColumns,
              ]}
            />
            <Pager of={list} onPage={setPage} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
