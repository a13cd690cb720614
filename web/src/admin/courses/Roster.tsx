import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Loaded } from '../../ui/Loaded';
import { Pager } from '../../ui/Pager';
import { PlaceActions, StaffEnroll } from '../enrollments/staff';
import { live } from '../ui/live';
import { Panel } from '../ui/Panel';
import { loadRoster, type RosterStatus, RosterTable, rosterTitles } from './RosterTable';

interface Props {
  courseId: string;
  status: RosterStatus;
  readOnly: boolean;
}

export function Roster({ courseId, status, readOnly }: Props) {
  const [page, setPage] = useState(0);
  const waiting = status === 'WAITLISTED';
  const roster = useQuery({
    ...live,
    queryKey: ['roster', courseId, status, page],
    queryFn: () => loadRoster(courseId, { status, sort: waiting ? undefined : 'name', page, size: 10 }),
  });
  return (
    <Panel
      title={rosterTitles[status]}
      actions={status === 'CONFIRMED' && !readOnly && <StaffEnroll courseId={courseId} />}
    >
      <Loaded query={roster}>
        {(list) => (
          <>
            <RosterTable
              status={status}
              rows={list.content}
              actions={(s) => !readOnly && <PlaceActions courseId={courseId} userId={s.userId} status={status} />}
            />
            <Pager of={list} onPage={setPage} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
