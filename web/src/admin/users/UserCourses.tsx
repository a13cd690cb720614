import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { StatusBadge } from '../../enroll/StatusBadge';
import { placeOf } from '../../schedule/week';
import { Loaded } from '../../ui/Loaded';
import { StaffDrop, StaffEnroll } from '../enrollments/staff';
import { live } from '../ui/live';
import { Named } from '../ui/Named';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

export function UserCourses({ userId }: { userId: string }) {
  const enrollments = useQuery({
    ...live,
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
            rows={list}
            rowKey={(e) => e.courseId}
            empty={<p className="panel-body muted">No courses yet.</p>}
            columns={[
              {
                name: 'Course',
                kind: 'title',
                cell: (e) => <Named kind="courses" id={e.courseId} name={e.courseName} detail={e.courseId} />,
              },
              { name: 'Status', cell: (e) => <StatusBadge enrollment={e} /> },
              {
                name: 'Actions',
                kind: 'actions',
                cell: (e) =>
                  e.status !== 'CANCELLED' && <StaffDrop courseId={e.courseId} userId={userId} status={placeOf(e)} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
