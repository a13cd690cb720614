import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { TrendingUp } from 'lucide-react';
import { api, call, type Schemas } from '../../api/client';
import { number } from '../../lib/format';
import { useUrlState } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { PageHeader } from '../../ui/PageHeader';
import { CourseById } from '../courses/CourseById';
import { OfTerm } from '../terms/OfTerm';
import { ExportButton } from '../ui/ExportButton';
import { QueryTable } from '../ui/QueryTable';

const report = '/api/v1/admin/terms/{termId}/reports/demand';

export function DemandPage() {
  return <OfTerm title="Demand">{({ termId }) => <Demand termId={termId} />}</OfTerm>;
}

function Demand({ termId }: { termId: string }) {
  const { page, setPage } = useUrlState();
  const path = { termId };
  // It reads every cart of the term, so it is not polled.
  const demand = useQuery({
    queryKey: ['demand', termId, page],
    // The route's other answer is the file.
    queryFn: () => call(api.GET(report, { params: { path, query: { page } } })) as Promise<Schemas['PageDemand']>,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  return (
    <>
      <PageHeader title="Demand" lead="The courses that turned the most students away come first.">
        <ExportButton
          name={`${termId}-demand`}
          load={() => call(api.GET(report, { params: { path, query: { format: 'csv' } }, parseAs: 'blob' }))}
        />
      </PageHeader>
      <div className="card">
        <QueryTable
          label="Demand"
          query={demand}
          onPage={setPage}
          rowKey={(d) => d.courseId}
          empty={<Empty icon={TrendingUp} title="No courses here" text="Demand shows once this term has sections." />}
          columns={[
            {
              name: 'Course',
              kind: 'title',
              cell: (d) => <CourseById courseId={d.courseId} name={d.courseName} />,
            },
            { name: 'Capacity', kind: 'number', cell: (d) => number(d.capacity) },
            { name: 'Enrolled', kind: 'number', cell: (d) => number(d.enrolled) },
            { name: 'Waiting', kind: 'number', cell: (d) => number(d.waiting) },
            { name: 'In carts', kind: 'number', cell: (d) => number(d.inCarts) },
            {
              name: 'Turned away',
              kind: 'number',
              cell: (d) => (d.turnedAway ? <strong className="hold">{number(d.turnedAway)}</strong> : 0),
            },
          ]}
        />
      </div>
      <small>
        Each student counts once. In carts: their saved cart names the course, even as an alternate. Turned away: they
        were refused it for want of a seat, and still have none in it.
      </small>
    </>
  );
}
