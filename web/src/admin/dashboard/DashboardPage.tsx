import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { number } from '../../lib/format';
import { pathTo, useUrlState } from '../../lib/url';
import { Loaded } from '../../ui/Loaded';
import { PageHeader } from '../../ui/PageHeader';
import { Bars } from '../charts/Bars';
import { SeriesChart } from '../charts/SeriesChart';
import { useRange } from '../charts/useRange';
import { TermExport } from '../terms/TermExport';
import { TermFilter } from '../terms/TermFilter';
import { live } from '../ui/live';
import { Panel } from '../ui/Panel';
import { Stats } from '../ui/Stats';
import { Departments } from './Departments';

export function DashboardPage() {
  const { span, picker } = useRange();
  const termId = useUrlState().get('term');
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
      <PageHeader title="Dashboard" lead="Enrollment across the university, updated as it happens.">
        <TermFilter all="Current terms" />
        <TermExport of="enrollments" termId={termId} />
      </PageHeader>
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
              <Loaded query={series}>{(data) => <SeriesChart series={data} />}</Loaded>
            </Panel>
            <div className="columns">
              <Panel title="Fullest courses">
                <Bars
                  max={100}
                  bars={all.fullestCourses.map((course) => ({
                    href: pathTo('/admin/courses', course.courseId),
                    name: `${course.courseId} · ${course.courseName}`,
                    value: course.utilizationPercent,
                    figure: `${number(course.enrollments)} of ${number(course.capacity)}`,
                    tone: course.enrollments >= course.capacity ? 'full' : undefined,
                  }))}
                />
              </Panel>
              <Departments departments={all.departmentBreakdown} termId={termId} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
