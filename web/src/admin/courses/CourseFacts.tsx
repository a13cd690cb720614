import type { Course } from '../../api/client';
import { Meetings } from '../../catalog/Meetings';
import { useOffersInWords } from '../../catalog/offers';
import { requirementFacts } from '../../catalog/requirements';
import { instructorsOf } from '../../catalog/sections';
import { Facts } from '../../ui/Facts';
import { useZones } from '../terms/zones';
import { Panel } from '../ui/Panel';
import { reservesInWords } from './reserves';

export function CourseFacts({ course }: { course: Course }) {
  const offers = useOffersInWords(course);
  const timeZone = useZones()(course.termId);
  return (
    <Panel title="Details">
      <div className="panel-body paired">
        <Facts
          of={{
            'Course id': course.courseId,
            Code: course.code,
            Section: course.section,
            Component: course.component,
            'Class number': course.number,
            Needs: course.needs?.join(', '),
            Group: course.group,
            Repeatable: course.repeatable ? 'Yes' : undefined,
            'Taught by': instructorsOf(course),
            Meets: <Meetings meetings={course.meetings} dated />,
            Waitlist: offers,
            ...requirementFacts(course),
            Reserves: reservesInWords(course, timeZone),
          }}
        />
      </div>
    </Panel>
  );
}
