import { useQuery } from '@tanstack/react-query';
import { api, call, type Enrollment } from '../../api/client';
import { seatsRefreshMs } from '../../api/courses';
import { labelOf } from '../../catalog/sections';
import { StatusBadge } from '../../enroll/StatusBadge';
import { number } from '../../lib/format';
import { placeOf } from '../../schedule/week';
import { Badge } from '../../ui/Badge';
import { Loaded } from '../../ui/Loaded';
import { useCourseIfAny } from '../enrollments/queries';
import { PlaceActions, StaffEnroll } from '../enrollments/staff';
import { useIsArchived } from '../terms/queries';
import { Named } from '../ui/Named';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

export function UserCourses({ userId }: { userId: string }) {
  const isArchived = useIsArchived();
  const enrollments = useQuery({
    // Only Postgres has the history, so it is read less often than a live figure.
    refetchInterval: ({ state }) => (state.data?.some(({ status }) => status === 'PROCESSING') ? 1000 : seatsRefreshMs),
    queryKey: ['history', userId],
    queryFn: () =>
      call(api.GET('/api/v1/users/{userId}/enrollments', { params: { path: { userId }, query: { history: true } } })),
  });
  return (
    <Panel title="Courses" actions={<StaffEnroll userId={userId} />}>
      <Loaded query={enrollments}>
        {(list) => (
          <Table
            label="Courses"
            rows={list.toSorted((a, b) => Number(isArchived(a.termId)) - Number(isArchived(b.termId)))}
            rowKey={(e) => e.courseId}
            empty={<p className="panel-body muted">No courses yet.</p>}
            columns={[
              {
                name: 'Course',
                kind: 'title',
                cell: (e) => <Section enrollment={e} current={e.status !== 'CANCELLED' && !isArchived(e.termId)} />,
              },
              { name: 'Term', cell: (e) => e.termId ?? '—' },
              { name: 'Credits', kind: 'number', cell: (e) => number(e.credits) },
              {
                name: 'Status',
                cell: (e) => (
                  <div className="links">
                    <StatusBadge enrollment={e} />
                    {e.removed && <Badge tone="bad">Course removed</Badge>}
                    {e.clashesWith && <span className="hold">Clashes with {e.clashesWith.join(', ')}</span>}
                  </div>
                ),
              },
              {
                name: 'Actions',
                kind: 'actions',
                cell: (e) =>
                  isArchived(e.termId) ? (
                    <Badge>Archived</Badge>
                  ) : (
                    e.status !== 'CANCELLED' && (
                      <PlaceActions courseId={e.courseId} userId={userId} status={placeOf(e)} />
                    )
                  ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

/** A lecture and its lab have one name, so a current course is read for its section. */
function Section({ enrollment: { courseId, courseName }, current }: { enrollment: Enrollment; current: boolean }) {
  const course = useCourseIfAny(current ? courseId : '');
  const detail = course?.code ? `${labelOf(course)} · ${courseId}` : courseId;
  return <Named kind="courses" id={courseId} name={courseName} detail={detail} />;
}
