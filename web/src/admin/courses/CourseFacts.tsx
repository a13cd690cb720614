import type { Course } from '../../api/client';
import { Meetings } from '../../catalog/Meetings';
import { useOffersInWords } from '../../catalog/offers';
import { requirementFacts } from '../../catalog/requirements';
import { instructorsOf } from '../../catalog/sections';
import { Facts } from '../../ui/Facts';
import { Panel } from '../ui/Panel';

export function CourseFacts({ course }: { course: Course }) {
  const offers = useOffersInWords(course);
  return (
    <Panel title="Details">
      <div className="panel-body paired">
        <Facts
          of={{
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
          }}
        />
      </div>
    </Panel>
  );
}
