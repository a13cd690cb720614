import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Combine } from 'lucide-react';
import { Link } from 'wouter';
import { api, call } from '../../api/client';
import { seatsRefreshMs } from '../../api/courses';
import { number } from '../../lib/format';
import { pathTo, useUrlState } from '../../lib/url';
import { Badge } from '../../ui/Badge';
import { Empty } from '../../ui/Empty';
import { Meter } from '../../ui/Meter';
import { PageHeader } from '../../ui/PageHeader';
import { LabelById } from '../courses/CourseById';
import { TermName, useIsArchived } from '../terms/queries';
import { useWorkingTerm } from '../terms/workingTerm';
import { QueryTable } from '../ui/QueryTable';
import { EditPool } from './EditPool';

export function PoolsPage() {
  const url = useUrlState();
  const isArchived = useIsArchived();
  const query = { termId: useWorkingTerm(), page: url.page, size: 10 };
  const pools = useQuery({
    queryKey: ['pools', query],
    queryFn: () => call(api.GET('/api/v1/admin/pools', { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: seatsRefreshMs,
  });
  return (
    <>
      <PageHeader title="Pools" lead="Cross-listed courses share the seats of a pool.">
        <EditPool />
      </PageHeader>
      <div className="card">
        <QueryTable
          label="Pools"
          query={pools}
          onPage={url.setPage}
          rowKey={(p) => p.poolId}
          empty={<Empty icon={Combine} title="No pools here" text="Add a pool, and name it in each of its courses." />}
          columns={[
            {
              name: 'Pool',
              kind: 'title',
              cell: (p) => (
                <div className="named">
                  <strong>{p.poolId}</strong>
                  <small>{p.termId && <TermName termId={p.termId} />}</small>
                </div>
              ),
            },
            {
              name: 'Courses',
              cell: ({ courseIds }) => (
                <div className="links">
                  {courseIds.length === 0 && <span className="muted">None yet</span>}
                  {courseIds.map((id) => (
                    <Link key={id} href={pathTo('/admin/courses', id)}>
                      <LabelById courseId={id} />
                    </Link>
                  ))}
                </div>
              ),
            },
            {
              name: 'Seats',
              cell: ({ enrolled, capacity }) => (
                <div className="seats">
                  <span>
                    <strong>{number(enrolled)}</strong> of {number(capacity)} taken
                  </span>
                  <Meter value={enrolled} max={capacity} tone={enrolled >= capacity ? 'bad' : ''} />
                </div>
              ),
            },
            {
              name: 'Actions',
              kind: 'actions',
              cell: (p) => (isArchived(p.termId) ? <Badge>Archived</Badge> : <EditPool pool={p} />),
            },
          ]}
        />
      </div>
    </>
  );
}
