import type { Course } from '../../api/client';
import { useSections } from '../../api/offerings';
import { Meetings } from '../../catalog/Meetings';
import { Seats } from '../../catalog/Seats';
import { instructorsOf, labelOf } from '../../catalog/sections';
import { Loaded } from '../../ui/Loaded';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';

const linksOf = ({ needs, group }: Course) =>
  [needs && `Needs ${needs.join(', ')}`, group && `Group ${group}`].filter(Boolean).join(' · ') || '—';

export function OtherSections({ course }: { course: Course }) {
  return (
    <Panel title="Other sections">
      <Loaded query={useSections(course)}>
        {(sections) => (
          <PagedTable
            label="Other sections"
            rows={sections.filter(({ courseId }) => courseId !== course.courseId)}
            rowKey={(c) => c.courseId}
            empty={<Nothing>{course.code} has no other section.</Nothing>}
            columns={[
              {
                name: 'Section',
                kind: 'title',
                cell: (c) => (
                  <Named
                    kind="courses"
                    id={c.courseId}
                    name={labelOf(c)}
                    detail={[c.topic, instructorsOf(c)].filter(Boolean).join(' · ')}
                  />
                ),
              },
              { name: 'Meets', cell: (c) => <Meetings meetings={c.meetings} /> },
              { name: 'Links', cell: linksOf },
              { name: 'Seats', cell: (c) => <Seats course={c} /> },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
