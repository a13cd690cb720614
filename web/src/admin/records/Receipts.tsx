import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call, type Schemas } from '../../api/client';
import { seatsRefreshMs } from '../../api/courses';
import { number } from '../../lib/format';
import { CourseById } from '../courses/CourseById';
import { reasonOf } from '../draws/words';
import { When } from '../terms/zones';
import { Nothing } from '../ui/Nothing';
import { OutcomeBadge } from '../ui/OutcomeBadge';
import { Panel } from '../ui/Panel';
import { QueryTable } from '../ui/QueryTable';

/** What a student asked for, and what they were told. */
export function Receipts({ userId }: { userId: string }) {
  const [page, setPage] = useState(0);
  const receipts = useQuery({
    queryKey: ['receipts', userId, page],
    queryFn: () =>
      call(api.GET('/api/v1/users/{userId}/receipts', { params: { path: { userId }, query: { page, size: 10 } } })),
    placeholderData: keepPreviousData,
    refetchInterval: seatsRefreshMs,
  });
  return (
    <Panel title="Receipts">
      <QueryTable
        label="Receipts"
        query={receipts}
        onPage={setPage}
        rowKey={(_, i) => i}
        empty={<Nothing>No request is on record. After a rush, a refusal may take some minutes to show.</Nothing>}
        columns={[
          { name: 'Course', kind: 'title', cell: courseCell },
          {
            name: 'Answer',
            cell: (r) => (
              <div className="outcome">
                <OutcomeBadge outcome={r.outcome} />
                {reasonOf(r)}
              </div>
            ),
          },
          {
            name: 'When',
            cell: (r) => (
              <div className="named">
                <When exact at={r.at} />
                {r.count > 1 && (
                  <small>
                    {number(r.count)} times since <When exact at={r.firstAt} />
                  </small>
                )}
              </div>
            ),
          },
        ]}
      />
    </Panel>
  );
}

const courseCell = ({ courseId, courseName }: Schemas['Receipt']) =>
  courseId ? <CourseById courseId={courseId} name={courseName} /> : <strong>An unknown course</strong>;
