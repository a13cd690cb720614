import type { Course } from '../../api/client';
import { Meetings } from '../../catalog/Meetings';
import { number } from '../../lib/format';
import { Badge } from '../../ui/Badge';
import { Empty } from '../../ui/Empty';
import { PageHeader } from '../../ui/PageHeader';
import { NamedCourse } from '../courses/NamedCourse';
import { TermSwitcher } from '../terms/TermSwitcher';
import { useWorkingTerm } from '../terms/workingTerm';
import { Table } from '../ui/Table';

export function ClassesPage({ courses }: { courses: Course[] }) {
  const working = useWorkingTerm();
  const termIds = new Set(courses.map(({ termId }) => termId));
  const shown = courses.filter(({ termId }) => !working || termId === working);
  return (
    <>
      <PageHeader title="Teaching" lead="Open a course for its roster, its waitlist and its permits.">
        {(termIds.size > 1 || working) && <TermSwitcher />}
      </PageHeader>
      <div className="card">
        <Table
          label="Your courses"
          rows={shown.toSorted((a, b) => Number(Boolean(a.archived)) - Number(Boolean(b.archived)))}
          rowKey={(c) => c.courseId}
          empty={<Empty title="No courses here" text="The registrar’s office names each course’s instructors." />}
          columns={[
            { name: 'Course', kind: 'title', cell: (c) => <NamedCourse course={c} base="/teaching" /> },
            { name: 'Meets', cell: (c) => (c.archived ? <Badge>Archived</Badge> : <Meetings meetings={c.meetings} />) },
            {
              name: 'Enrolled',
              kind: 'number',
              cell: (c) => `${number(c.enrollmentCount)} of ${number(c.totalCapacity)}`,
            },
            { name: 'Waiting', kind: 'number', cell: (c) => number(c.waitlistCount) },
          ]}
        />
      </div>
    </>
  );
}
