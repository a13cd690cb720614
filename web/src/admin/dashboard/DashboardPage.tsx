import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { number } from '../../lib/format';
import { pathTo } from '../../lib/url';
import { Loaded } from '../../ui/Loaded';
import { PageHeader } from '../../ui/PageHeader';
import { Bars } from '../charts/Bars';
import { SeriesChart } from '../charts/SeriesChart';
import { useRange } from '../charts/useRange';
import { ExportButton } from '../ui/ExportButton';
import { live } from '../ui/live';
import { Panel } from '../ui/Panel';
import { Stats } from '../ui/Stats';
import { Departments } from './Departments';

export function DashboardPage() {
  const { span, picker } = useRange();
  const totals = useQuery({
    ...live,
    queryKey: ['analytics'],
    queryFn: () => call(api.GET('/api/v1/admin/analytics')),
  });
  const series = useQuery({
    ...live,
    queryKey: ['series', span],
    queryFn: () => call(api.GET('/api/v1/admin/analytics/timeseries', { params: { query: span } })),
  });
  return (
    <>
      <PageHeader title="Dashboard" lead="Enrollment across the university, updated as it happens.">
        <ExportButton
          name="enrollments"
          load={() => call(api.GET('/api/v1/admin/export/enrollments', { parseAs: 'blob' }))}
        />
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
              <Departments departments={all.departmentBreakdown} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
