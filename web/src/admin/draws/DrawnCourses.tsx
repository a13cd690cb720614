import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { number } from '../../lib/format';
import { useDebounced } from '../../lib/useDebounced';
import { Check, SearchBox } from '../../ui/filters';
import { CourseById } from '../courses/CourseById';
import { Nothing } from '../ui/Nothing';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';

export function DrawnCourses({ courses }: { courses: Schemas['DrawnCourse'][] }) {
  const [typed, setTyped] = useState('');
  const [onlyShort, setOnlyShort] = useState(false);
  const part = useDebounced(typed.trim().toLowerCase());
  const filters = (
    <>
      <SearchBox label="Course id" value={typed} onChange={setTyped} />
      <Check label="Short only" value={onlyShort} onChange={setOnlyShort} />
    </>
  );
  return (
    <Panel title="Courses" actions={filters}>
      <PagedTable
        key={`${String(onlyShort)} ${part}`}
        label="Courses"
        rows={courses.filter((c) => c.courseId.toLowerCase().includes(part) && (c.short > 0 || !onlyShort))}
        rowKey={(c) => c.courseId}
        empty={<Nothing>No course that anyone wanted matches.</Nothing>}
        columns={[
          { name: 'Course', kind: 'title', cell: (c) => <CourseById courseId={c.courseId} /> },
          { name: 'Wanted', kind: 'number', cell: (c) => number(c.wanted) },
          { name: 'Free seats', kind: 'number', cell: (c) => number(c.free) },
          { name: 'Seated', kind: 'number', cell: (c) => number(c.seated) },
          { name: 'Waitlisted', kind: 'number', cell: (c) => number(c.waitlisted) },
          {
            name: 'Short',
            kind: 'number',
            cell: (c) => (c.short ? <strong className="hold">{number(c.short)}</strong> : 0),
          },
        ]}
      />
    </Panel>
  );
}
