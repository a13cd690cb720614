import { SearchX } from 'lucide-react';
import { useState } from 'react';
import type { Enrollment } from '../api/client';
import { CourseRow } from '../catalog/CourseRow';
import { useSteadyCourses } from '../catalog/useSteadyCourses';
import { useDebounced } from '../lib/useDebounced';
import { Dialog } from '../ui/Dialog';
import { Empty } from '../ui/Empty';
import { SearchBox } from '../ui/filters';
import { Loaded } from '../ui/Loaded';
import { Pager } from '../ui/Pager';

export function SwapDialog({
  enrollment,
  termId,
  onClose,
}: {
  enrollment: Enrollment;
  termId?: string;
  onClose: () => void;
}) {
  const [{ q, page }, setSearch] = useState({ q: '', page: 0 });
  const courses = useSteadyCourses({ q: useDebounced(q), termId, page, size: 5 });
  return (
    <Dialog title={`Swap ${enrollment.courseId}`} shape="wide" onClose={onClose}>
      <div className="dialog-body stack">
        <p>You give up {enrollment.courseName} only at the moment that you get the other seat.</p>
        <SearchBox
          label="Search for the course you want"
          value={q}
          onChange={(text) => setSearch({ q: text, page: 0 })}
        />
      </div>
      <Loaded query={courses}>
        {(list) =>
          list.content.length === 0 ? (
            <Empty icon={SearchX} title="No courses match" />
          ) : (
            <>
              <ul className="course-list">
                {list.content.map((course) => (
                  <CourseRow
                    key={course.courseId}
                    course={course}
                    replaces={enrollment.courseId}
                    onAccepted={onClose}
                  />
                ))}
              </ul>
              <Pager of={list} onPage={(to) => setSearch({ q, page: to })} />
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
