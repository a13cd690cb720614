import { useState } from 'react';
import type { Course } from '../../api/client';
import { useSections } from '../../api/offerings';
import { Meetings } from '../../catalog/Meetings';
import { Seats } from '../../catalog/Seats';
import { instructorsOf, labelOf } from '../../catalog/sections';
import { Loaded } from '../../ui/Loaded';
import { Pager } from '../../ui/Pager';
import { Named } from '../ui/Named';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

const size = 10;

const linksOf = ({ needs, group }: Course) =>
  [needs && `Needs ${needs.join(', ')}`, group && `Group ${group}`].filter(Boolean).join(' · ') || '—';

export function OtherSections({ course }: { course: Course }) {
  const [page, setPage] = useState(0);
  return (
    <Panel title="Other sections">
      <Loaded query={useSections(course)}>
        {(sections) => {
          const others = sections.filter(({ courseId }) => courseId !== course.courseId);
          return (
            <>
              <Table
                label="Other sections"
                rows={others.slice(page * size, (page + 1) * size)}
                rowKey={(c) => c.courseId}
                empty={<p className="panel-body muted">{course.code} has no other section.</p>}
                columns={[
                  {
                    name: 'Section',
                    kind: 'title',
                    cell: (c) => <Named kind="courses" id={c.courseId} name={labelOf(c)} detail={[c.topic, instructorsOf(c)].filter(Boolean).join(' · ')} />,
                  },
                  { name: 'Meets', cell: (c) => <Meetings meetings={c.meetings} /> },
                  { name: 'Links', cell: linksOf },
                  { name: 'Seats', cell: (c) => <Seats course={c} /> },
                ]}
              />
              <Pager of={{ page, size, totalElements: others.length }} onPage={setPage} />
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
