import { useQuery } from '@tanstack/react-query';
import { api, call, type Enrollment } from '../../api/client';
import { seatsRefreshMs } from '../../api/courses';
import { labelOf } from '../../catalog/sections';
import { StatusBadge } from '../../enroll/StatusBadge';
import { number } from '../../lib/format';
import { placeOf } from '../../schedule/week';
import { Badge } from '../../ui/Badge';
import { Loaded } from '../../ui/Loaded';
import { LabelById } from '../courses/CourseById';
import { useCourseIfAny } from '../enrollments/queries';
import { PlaceActions, StaffEnroll } from '../enrollments/staff';
import { OnlyThisTerm } from '../terms/OnlyThisTerm';
import { TermName, useIsArchived } from '../terms/queries';
import { useWorkingTerm } from '../terms/workingTerm';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

export function UserCourses({ userId, active }: { userId: string; active: boolean }) {
  const working = useWorkingTerm();
  const shown = ({ termId }: Enrollment) => !working || !termId || termId === working;
  const isArchived = useIsArchived();
  const enrollments = useQuery({
    // Only Postgres has the history, so it is read less often than a live figure.
    refetchInterval: ({ state }) => (state.data?.some(({ status }) => status === 'PROCESSING') ? 1000 : seatsRefreshMs),
    queryKey: ['history', userId],
    queryFn: () =>
      call(api.GET('/api/v1/users/{userId}/enrollments', { params: { path: { userId }, query: { history: true } } })),
  });
  return (
    <Panel title="Courses" actions={active && <StaffEnroll userId={userId} />}>
      {enrollments.data?.some((e) => !shown(e)) && <OnlyThisTerm what="courses" />}
      <Loaded query={enrollments}>
        {(list) => (
          <Table
            label="Courses"
            rows={list.filter(shown).toSorted((a, b) => Number(isArchived(a.termId)) - Number(isArchived(b.termId)))}
            rowKey={(e) => e.courseId}
            empty={<Nothing>No courses yet.</Nothing>}
            columns={[
              {
                name: 'Course',
                kind: 'title',
                cell: (e) => <Section enrollment={e} current={e.status !== 'CANCELLED' && !isArchived(e.termId)} />,
              },
              { name: 'Term', cell: (e) => (e.termId ? <TermName termId={e.termId} /> : '—') },
              { name: 'Credits', kind: 'number', cell: (e) => number(e.credits) },
              {
                name: 'Status',
                cell: (e) => (
                  <div className="links">
                    <StatusBadge enrollment={e} />
                    {e.removed && <Badge tone="bad">Course removed</Badge>}
                    {e.clashesWith?.map((id) => (
                      <span key={id} className="hold">
                        Clashes with <LabelById courseId={id} />
                      </span>
                    ))}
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
                      <PlaceActions courseId={e.courseId} userId={userId} status={placeOf(e)} dropOnly={!active} />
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
  const detail = course?.code ? labelOf(course) : courseId;
  return <Named kind="courses" id={courseId} name={courseName} detail={detail} />;
}
