import { CalendarRange } from 'lucide-react';
import type { Schemas } from '../../api/client';
import { date } from '../../lib/format';
import { Empty } from '../../ui/Empty';
import { Loaded } from '../../ui/Loaded';
import { PageHeader } from '../../ui/PageHeader';
import { Named } from '../ui/Named';
import { Table } from '../ui/Table';
import { dateTimeIn } from '../ui/time';
import { ArchiveBadge } from './ArchiveBadge';
import { EditTerm } from './EditTerm';
import { useTerms } from './queries';

const when = (timeZone: string, instant?: string) => (instant ? dateTimeIn(timeZone, instant) : '—');

const datesOf = ({ startsOn, endsOn }: Schemas['Term']) =>
  (startsOn ?? endsOn) ? [startsOn, endsOn].map((day) => (day ? date(day) : '…')).join(' – ') : '—';

export function TermsPage() {
  return (
    <>
      <PageHeader title="Terms" lead="Windows, credit limits and holds apply to the courses of a term.">
        <EditTerm look="primary" />
      </PageHeader>
      <div className="card">
        <Loaded query={useTerms()}>
          {(terms) => (
            <Table
              label="Terms"
              rows={terms}
              rowKey={(t) => t.termId}
              empty={
                <Empty
                  icon={CalendarRange}
                  title="No terms yet"
                  text="Without a term, a course is open to any student at any time."
                />
              }
              columns={[
                {
                  name: 'Term',
                  kind: 'title',
                  cell: (t) => (
                    <Named
                      kind="terms"
                      id={t.termId}
                      name={t.name}
                      detail={[
                        t.name && t.termId,
                        t.maxCredits === undefined ? 'No credit limit' : `Up to ${t.maxCredits} credits`,
                      ]
                        .filter(Boolean)
                        .join(' · ')}
                    />
                  ),
                },
                { name: 'Dates', cell: datesOf },
                { name: 'Opens', cell: (t) => when(t.timeZone, t.opensAt) },
                { name: 'Closes', cell: (t) => when(t.timeZone, t.closesAt) },
                { name: 'Drop deadline', cell: (t) => when(t.timeZone, t.dropDeadline) },
                {
                  name: 'Actions',
                  kind: 'actions',
                  cell: (t) => (t.archiveState ? <ArchiveBadge term={t} /> : <EditTerm term={t} look="small" />),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
    </>
  );
}
