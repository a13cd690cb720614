import { useQueries, useQuery } from '@tanstack/react-query';
import { courseQuery, seatsRefreshMs } from '../../api/courses';
import { number } from '../../lib/format';
import { Loaded } from '../../ui/Loaded';
import { Meter } from '../../ui/Meter';
import { NamedCourse } from '../courses/NamedCourse';
import { live } from '../ui/live';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { EditPool } from './EditPool';
import { loadPool } from './queries';

export function PoolPanel({ poolId, readOnly }: { poolId: string; readOnly: boolean }) {
  const pool = useQuery({ ...live, queryKey: ['pool', poolId], queryFn: () => loadPool(poolId) });
  const courses = useQueries({
    queries: (pool.data?.courseIds ?? []).map((id) => ({ ...courseQuery(id), refetchInterval: seatsRefreshMs })),
  });
  return (
    <Panel title="Shared seats" actions={pool.data && !readOnly && <EditPool pool={pool.data} />}>
      <Loaded query={pool}>
        {({ enrolled, capacity }) => (
          <>
            <div className="panel-body seats">
              <span>
                <strong>{number(enrolled)}</strong> of {number(capacity)} taken in pool {poolId}
              </span>
              <Meter value={enrolled} max={capacity} tone={enrolled >= capacity ? 'bad' : ''} />
            </div>
            <Table
              label="Courses of the pool"
              rows={courses.flatMap(({ data }) => data ?? [])}
              rowKey={(c) => c.courseId}
              columns={[
                { name: 'Course', kind: 'title', cell: (c) => <NamedCourse course={c} /> },
                { name: 'Enrolled', kind: 'number', cell: (c) => number(c.enrollmentCount) },
                { name: 'Own limit', kind: 'number', cell: (c) => number(c.totalCapacity) },
                { name: 'Waiting', kind: 'number', cell: (c) => number(c.waitlistCount) },
              ]}
            />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
