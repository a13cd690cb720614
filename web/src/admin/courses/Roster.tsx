import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call } from '../../api/client';
import { dateTime } from '../../lib/format';
import { Loaded } from '../../ui/Loaded';
import { Pager } from '../../ui/Pager';
import { PlaceActions, StaffEnroll } from '../enrollments/staff';
import { live } from '../ui/live';
import { Named } from '../ui/Named';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

interface Props {
  courseId: string;
  status: 'CONFIRMED' | 'WAITLISTED';
  readOnly: boolean;
}

export function Roster({ courseId, status, readOnly }: Props) {
  const [page, setPage] = useState(0);
  const waiting = status === 'WAITLISTED';
  const roster = useQuery({
    ...live,
    queryKey: ['roster', courseId, status, page],
    queryFn: () =>
      call(
        api.GET('/api/v1/admin/courses/{courseId}/roster', {
          params: { path: { courseId }, query: { status, sort: waiting ? undefined : 'name', page, size: 10 } },
        }),
      ),
  });
  const title = waiting ? 'Waitlist' : 'Roster';
  return (
    <Panel title={title} actions={!waiting && !readOnly && <StaffEnroll courseId={courseId} />}>
      <Loaded query={roster}>
        {(list) => (
          <>
            <Table
              label={title}
              rows={list.content.map((entry, i) => ({ ...entry, place: list.page * list.size + i + 1 }))}
              rowKey={(s) => s.userId}
              empty={<p className="panel-body muted">{waiting ? 'Nobody is waiting.' : 'Nobody is enrolled yet.'}</p>}
              columns={[
                {
                  name: 'Student',
                  kind: 'title',
                  cell: (s) => (
                    <Named
                      kind="users"
                      id={s.userId}
                      name={s.username}
                      detail={waiting ? `#${s.place} in line · ${s.userId}` : s.userId}
                    />
                  ),
                },
                { name: 'Email', cell: (s) => s.email },
                { name: 'Since', cell: (s) => dateTime(s.since) },
                {
                  name: 'Actions',
                  kind: 'actions',
                  cell: (s) => !readOnly && <PlaceActions courseId={courseId} userId={s.userId} status={status} />,
                },
              ]}
            />
            <Pager of={list} onPage={setPage} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
