import { SearchX } from 'lucide-react';
import { Link } from 'wouter';
import { useCourses, useFacets } from '../../api/courses';
import { Seats } from '../../catalog/Seats';
import { labelOf } from '../../catalog/sections';
import { creditRange } from '../../lib/format';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { useRights } from '../../session/rights';
import { Badge } from '../../ui/Badge';
import { Empty } from '../../ui/Empty';
import { Check, Choice, SearchBox } from '../../ui/filters';
import { PageHeader } from '../../ui/PageHeader';
import { TermExport } from '../terms/TermExport';
import { inTerm, useWorkingTerm } from '../terms/workingTerm';
import { QueryTable } from '../ui/QueryTable';
import { EditCourse } from './EditCourse';
import { NamedCourse } from './NamedCourse';

export function CoursesPage() {
  const url = useUrlState();
  const { edit } = useRights();
  const facets = useFacets().data;
  const filter = {
    department: url.get('department'),
    termId: useWorkingTerm(),
    includeRemoved: url.get('removed') !== '',
  };
  const courses = useCourses({ ...filter, q: useDebounced(url.get('q')), page: url.page });
  return (
    <>
      <PageHeader title="Courses" lead="Open a course for its roster, its waitlist and its chart.">
        <TermExport of="courses" termId={filter.termId} />
        <EditCourse look="primary" />
      </PageHeader>
      <div className="filters" role="search">
        <SearchBox label="Search by name or code" value={url.get('q')} onChange={(q) => url.set({ q })} />
        <Choice
          label="Department"
          all="All departments"
          options={facets?.departments ?? []}
          value={filter.department}
          onChange={(department) => url.set({ department })}
        />
        <Check
          label="Show removed"
          value={filter.includeRemoved}
          onChange={(on) => url.set({ removed: on ? '1' : '' })}
        />
      </div>
      <div className="card">
        <QueryTable
          label="Courses"
          query={courses}
          onPage={url.setPage}
          rowKey={(c) => c.courseId}
          empty={
            <Empty icon={SearchX} title="No courses here" text="Change the filters, add a course, or import a file.">
              {edit && (
                <Link className="button" href={inTerm('/admin/import', filter.termId, { kind: 'sections' })}>
                  Import sections
                </Link>
              )}
            </Empty>
          }
          columns={[
            {
              name: 'Course',
              kind: 'title',
              cell: (c) => <NamedCourse course={c} />,
            },
            { name: 'Department', cell: (c) => c.department || '—' },
            { name: 'Credits', kind: 'number', cell: creditRange },
            {
              name: 'Seats',
              cell: (c) => (c.isActive ? <Seats course={c} /> : <Badge tone="bad">Removed</Badge>),
            },
            {
              name: 'Actions',
              kind: 'actions',
              cell: (c) =>
                c.archived ? <Badge>Archived</Badge> : <EditCourse course={c} subject={labelOf(c)} look="small" />,
            },
          ]}
        />
      </div>
    </>
  );
}
