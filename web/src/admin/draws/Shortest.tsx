import { useQueries } from '@tanstack/react-query';
import type { Schemas } from '../../api/client';
import { courseQuery } from '../../api/courses';
import { labelOf, titleOf } from '../../catalog/sections';
import { count, number } from '../../lib/format';
import { pathTo } from '../../lib/url';
import { Bars } from '../charts/Bars';
import { Panel } from '../ui/Panel';

const charted = 10;

/** Demand against seats, for the head of a result's courses, which come shortest first. */
export function Shortest({ courses }: { courses: Schemas['DrawnCourse'][] }) {
  const short = courses.filter((course) => course.short > 0);
  const top = (short.length > 0 ? short : courses).slice(0, charted);
  const named = useQueries({ queries: top.map(({ courseId }) => courseQuery(courseId)) });
  if (top.length === 0) return null;
  const legend = (
    <div className="legend" aria-hidden>
      <span className="full">Wanted</span>
      <span>Free seats</span>
    </div>
  );
  return (
    <Panel title="Demand against seats" actions={legend}>
      <p className="panel-body muted">
        {short.length === 0 ? 'No course was' : count(short.length, 'course was', 'courses were')} short of seats.
        {short.length > charted && ` These are the ${charted} shortest.`}
      </p>
      <Bars
        max={Math.max(...top.flatMap(({ wanted, free }) => [wanted, free]))}
        bars={top.map(({ courseId, wanted, free }, i) => {
          const course = named[i]?.data;
          return {
            href: pathTo('/admin/courses', courseId),
            name: course ? `${labelOf(course)} · ${titleOf(course)}` : courseId,
            value: wanted,
            against: free,
            tone: 'full',
            figure: `${number(wanted)} for ${count(free, 'seat')}`,
          };
        })}
      />
    </Panel>
  );
}
