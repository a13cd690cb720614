import { useQuery } from '@tanstack/react-query';
import { api, call, type Schemas } from '../../api/client';
import { termName } from '../../enroll/terms';
import { number } from '../../lib/format';
import { Loaded } from '../../ui/Loaded';
import { PageHeader } from '../../ui/PageHeader';
import { SeriesChart } from '../charts/SeriesChart';
import { useRange } from '../charts/useRange';
import { Checklist } from '../setup/Checklist';
import { useKnownTerms } from '../terms/queries';
import { TermExport } from '../terms/TermExport';
import { useWorkingTerm } from '../terms/workingTerm';
import { live } from '../ui/live';
import { Panel } from '../ui/Panel';
import { Stats } from '../ui/Stats';
import { dateTimeIn } from '../ui/time';
import { Departments } from './Departments';
import { Fullest } from './Fullest';

function stateOf({ archiveState, opensAt, closesAt, timeZone }: Schemas['Term'], now: number) {
  if (archiveState) return 'It is archived.';
  if (closesAt && Date.parse(closesAt) <= now) return `Registration closed on ${dateTimeIn(timeZone, closesAt)}.`;
  if (opensAt && Date.parse(opensAt) > now) return `Registration opens on ${dateTimeIn(timeZone, opensAt)}.`;
  return `Registration is open${closesAt ? ` until ${dateTimeIn(timeZone, closesAt)}` : ''}.`;
}

export function DashboardPage() {
  const termId = useWorkingTerm();
  const term = useKnownTerms().find((t) => t.termId === termId);
  const { span, picker } = useRange(termId);
  const totals = useQuery({
    ...live,
    queryKey: ['analytics', termId],
    queryFn: () => call(api.GET('/api/v1/admin/analytics', { params: { query: { termId } } })),
  });
  const series = useQuery({
    ...live,
    queryKey: ['series', termId, span],
    queryFn: () => call(api.GET('/api/v1/admin/analytics/timeseries', { params: { query: { ...span, termId } } })),
  });
  return (
    <>
      <PageHeader
        title="Dashboard"
        lead={
          term && totals.dataUpdatedAt
            ? `${termName(term)}. ${stateOf(term, totals.dataUpdatedAt)}`
            : `Enrollment in ${termId ? 'this term' : 'the current terms'}, as it happens.`
        }
      >
        <TermExport of="enrollments" termId={termId} />
      </PageHeader>
      <Checklist termId={termId} />
      <Loaded query={totals}>
        {(all) => (
          <>
            <Stats
              of={[
                ['Enrollments', all.totalEnrollments, 'confirmed seats'],
                ['Seats filled', `${number(all.utilizationPercent)}%`, `of ${number(all.totalCapacity)}`],
                ['Waitlisted', all.totalWaitlisted, 'places on waitlists'],
                ['Courses', all.activeCourses, 'in the catalog'],
              ]}
            />
            <Panel title="Enrollments over time" actions={picker}>
              <Loaded query={series}>{(data) => <SeriesChart series={data} timeZone={span.timeZone} />}</Loaded>
            </Panel>
            <div className="columns">
              <Fullest courses={all.fullestCourses} />
              <Departments departments={all.departmentBreakdown} termId={termId} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
