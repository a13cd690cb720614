import { SearchX } from 'lucide-react';
import { Link } from 'wouter';
import { useFacets } from '../api/courses';
import { useEnrollments } from '../enroll/useEnrollments';
import { count } from '../lib/format';
import { useUrlState } from '../lib/url';
import { useDebounced } from '../lib/useDebounced';
import { TermNotices } from '../schedule/TermNotices';
import { Empty } from '../ui/Empty';
import { Check, Choice, SearchBox } from '../ui/filters';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { CourseRow } from './CourseRow';
import { useSteadyCourses } from './useSteadyCourses';

export function CatalogPage() {
  useEnrollments({ poll: true });
  const url = useUrlState();
  const facets = useFacets().data;
  const filter = {
    q: useDebounced(url.get('q')),
    department: url.get('department'),
    termId: url.get('term'),
    open: url.get('open') !== '',
  };
  const courses = useSteadyCourses({ ...filter, page: url.page });
  const filtered = Object.values(filter).some(Boolean) || url.page > 0;
  return (
    <>
      <PageHeader
        title="Course catalog"
        lead={
          <span role="status">
            {courses.data
              ? count(courses.data.totalElements, 'course') + (filtered ? ' found' : ' on offer')
              : '\u00a0'}
          </span>
        }
      />
      <TermNotices />
      <div className="filters" role="search">
        <SearchBox label="Search by name or code" value={url.get('q')} onChange={(q) => url.set({ q })} />
        <Choice
          label="Department"
          all="All departments"
          options={facets?.departments ?? []}
          value={filter.department}
          onChange={(department) => url.set({ department })}
        />
        {(filter.termId || Boolean(facets?.terms.length)) && (
          <Choice
            label="Term"
            all="All terms"
            options={facets?.terms ?? []}
            value={filter.termId}
            onChange={(term) => url.set({ term })}
          />
        )}
        <Check label="Open seats only" value={filter.open} onChange={(open) => url.set({ open: open ? '1' : '' })} />
      </div>
      <div className="card">
        <Loaded query={courses}>
          {(list) =>
            list.content.length > 0 ? (
              <>
                <ul className="course-list" aria-label="Courses">
                  {list.content.map((course) => (
                    <CourseRow key={course.courseId} course={course} />
                  ))}
                </ul>
                <Pager of={list} onPage={url.setPage} />
              </>
            ) : filtered ? (
              <Empty icon={SearchX} title="No courses match" text="Try a shorter search, or fewer filters.">
                <Link href="/" className="button">
                  Clear filters
                </Link>
              </Empty>
            ) : (
              <Empty title="The catalog is empty" text="The registrar’s office has not published any courses yet." />
            )
          }
        </Loaded>
      </div>
    </>
  );
}
