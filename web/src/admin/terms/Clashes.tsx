import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call, type Schemas } from '../../api/client';
import { Meetings } from '../../catalog/Meetings';
import { CourseById } from '../courses/CourseById';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { QueryTable } from '../ui/QueryTable';

const courseCell = (course?: Schemas['ClashingCourse']) =>
  course && (
    <div>
      <CourseById courseId={course.courseId} name={course.courseName} />
      <Meetings meetings={course.meetings} />
    </div>
  );

/** The students with two seats at the same time, in a term or with one of its courses. */
export function Clashes({ termId, courseId }: { termId: string; courseId?: string }) {
  const [page, setPage] = useState(0);
  // It reads every seat of the term, so it is not polled.
  const clashes = useQuery({
    queryKey: ['clashes', termId, courseId, page],
    queryFn: () =>
      call(
        api.GET('/api/v1/admin/terms/{termId}/reports/clashes', {
          params: { path: { termId }, query: { courseId, page, size: 10 } },
        }),
      ),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  return (
    <Panel title="Time clashes">
      <QueryTable
        label="Time clashes"
        query={clashes}
        onPage={setPage}
        rowKey={(_, i) => i}
        empty={<Nothing>No student has two seats at the same time.</Nothing>}
        columns={[
          {
            name: 'Student',
            kind: 'title',
            cell: (c) => <Named kind="users" id={c.userId} name={c.username} detail={c.userId} />,
          },
          ...(courseId ? [] : [{ name: 'Course', cell: (c: Schemas['Clash']) => courseCell(c.courses[0]) }]),
          { name: 'Clashes with', cell: (c) => courseCell(c.courses[1]) },
        ]}
      />
    </Panel>
  );
}
