import { SearchX } from 'lucide-react';
import { useState } from 'react';
import type { Course } from '../api/client';
import { useSections } from '../api/offerings';
import { CourseRow } from '../catalog/CourseRow';
import { fits, sameComponent } from '../catalog/sections';
import { useSteadyCourses } from '../catalog/useSteadyCourses';
import { useDebounced } from '../lib/useDebounced';
import { Dialog } from '../ui/Dialog';
import { Empty } from '../ui/Empty';
import { SearchBox } from '../ui/filters';
import { Loaded, Skeleton } from '../ui/Loaded';
import { Pager } from '../ui/Pager';
import { type Entry, isWaiting, labelOfEntry } from './week';

const size = 5;

/** Lists the course's other sections, until the student searches for something else. */
export function SwapDialog({ entry, along, onClose }: { entry: Entry; along: Entry[]; onClose: () => void }) {
  const { enrollment, course } = entry;
  const [{ q, page }, setSearch] = useState({ q: '', page: 0 });
  const settled = useDebounced(q);
  const courses = useSteadyCourses({ q: settled, termId: enrollment.termId, page, size });
  const sections = useSections(course);
  const partners = along.filter((other) => !isWaiting(other.enrollment));
  // A section with needs of its own lets the student pick new partners.
  const isUsable = (one: Course) =>
    Boolean(one.needs?.length) || partners.every((partner) => !partner.course || fits(one, partner.course));
  const others = (sections.data ?? []).filter(
    (one) => course && one.courseId !== course.courseId && sameComponent(one, course) && isUsable(one),
  );
  const rows = (shown: Course[], totalElements: number) => (
    <>
      <ul className="course-list">
        {shown.map((one) => (
          <CourseRow key={one.courseId} course={one} replaces={enrollment.courseId} onAccepted={onClose} />
        ))}
      </ul>
      <Pager of={{ page, size, totalElements }} onPage={(to) => setSearch({ q, page: to })} />
    </>
  );
  return (
    <Dialog title={`Swap ${labelOfEntry(entry)}`} shape="wide" onClose={onClose}>
      <div className="dialog-body stack">
        <p>
          You give up this seat only at the moment that you get the other seat.
          {partners.length > 0 &&
            ` You can keep ${partners.map(labelOfEntry).join(' and ')} with another section, but not with another course.`}
        </p>
        <SearchBox
          label="Search for the course you want"
          value={q}
          onChange={(text) => setSearch({ q: text, page: 0 })}
        />
      </div>
      {sections.isPending ? (
        <Skeleton />
      ) : !settled && others.length > 0 ? (
        rows(others.slice(page * size, (page + 1) * size), others.length)
      ) : (
        <Loaded query={courses}>
          {({ content, totalElements }) =>
            content.length === 0 ? <Empty icon={SearchX} title="No courses match" /> : rows(content, totalElements)
          }
        </Loaded>
      )}
    </Dialog>
  );
}
