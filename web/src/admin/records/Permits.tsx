import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call, type Course, type Permit } from '../../api/client';
import { permitsQuery } from '../../api/records';
import { waiversOf } from '../../records/words';
import { Badge } from '../../ui/Badge';
import { Loaded } from '../../ui/Loaded';
import { Pager } from '../../ui/Pager';
import { CourseById, useNamesOf } from '../courses/CourseById';
import { When } from '../terms/zones';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { type Column, Table } from '../ui/Table';
import { GrantPermit, RevokePermit } from './PermitActions';

export function StudentPermits({ userId, active }: { userId: string; active: boolean }) {
  return (
    <Panel title="Permits" actions={active && <GrantPermit userId={userId} />}>
      <Loaded query={useQuery(permitsQuery(userId))}>
        {(list) => (
          <PermitTable
            permits={list}
            subject={{
              name: 'For',
              cell: (p) =>
                p.courseId ? <CourseById courseId={p.courseId} /> : <strong>Any section of {p.code}</strong>,
            }}
          />
        )}
      </Loaded>
    </Panel>
  );
}

/** The permits that name a course. `teaching` says that the user is its instructor. */
export function CoursePermits({ course, teaching }: { course: Course; teaching?: boolean }) {
  const { courseId } = course;
  const [page, setPage] = useState(0);
  const permits = useQuery({
    queryKey: ['coursePermits', courseId, page],
    queryFn: () =>
      call(
        api.GET('/api/v1/admin/courses/{courseId}/permits', {
          params: { path: { courseId }, query: { page, size: 10 } },
        }),
      ),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel
      title="Permits"
      actions={course.isActive && !course.archived && <GrantPermit course={course} teaching={teaching} />}
    >
      <Loaded query={permits}>
        {(list) => (
          <>
            <PermitTable
              permits={list.content}
              teaching={teaching}
              subject={{
                name: 'Student',
                cell: (p) => <Named kind="users" id={p.userId} name={p.username} detail={p.userId} />,
              }}
            />
            <Pager of={list} onPage={setPage} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function PermitTime({ permit: { courseId }, at }: { permit: Permit; at: string }) {
  const [course] = useNamesOf(courseId ? [courseId] : []);
  return <When at={at} termId={course?.termId} />;
}

function PermitTable({
  permits,
  subject,
  teaching,
}: {
  permits: Permit[];
  subject: Column<Permit>;
  teaching?: boolean;
}) {
  return (
    <Table
      label="Permits"
      rows={permits}
      rowKey={(p) => p.id}
      empty={<Nothing>No permits.</Nothing>}
      columns={[
        { ...subject, kind: 'title' },
        { name: 'Waives', cell: waiversOf },
        {
          name: 'Reason',
          cell: (p) => (
            <div className="named">
              {p.reason}
              <small>
                {p.grantedBy} · <PermitTime permit={p} at={p.grantedAt} />
              </small>
            </div>
          ),
        },
        {
          name: 'Expires',
          cell: (p) =>
            p.expired ? <Badge>Expired</Badge> : p.expiresAt ? <PermitTime permit={p} at={p.expiresAt} /> : 'Never',
        },
        { name: 'Actions', kind: 'actions', cell: (p) => <RevokePermit permit={p} teaching={teaching} /> },
      ]}
    />
  );
}
