import { Link } from 'wouter';
import type { Course } from '../api/client';
import { count, creditRange } from '../lib/format';
import { pathTo } from '../lib/url';
import { requirementsOf } from './requirements';
import { SectionRows } from './SectionRows';
import type { ShownOffering } from './useSteadyOfferings';

/** Leaves out the labs and discussions that carry none. */
function creditsOf(courses: Course[]) {
  const counted = courses.filter(({ credits, creditsMax }) => credits > 0 || creditsMax);
  if (counted.length === 0) return undefined;
  const credits = Math.min(...counted.map((one) => one.credits));
  const creditsMax = Math.max(...counted.map((one) => one.creditsMax ?? one.credits));
  return creditsMax > credits ? `${creditRange({ credits, creditsMax })} credits` : count(credits, 'credit');
}

export function OfferingCard({
  offering: { code, name, courses },
  termId,
}: {
  offering: ShownOffering;
  termId?: string;
}) {
  const [first] = courses;
  if (!first) return null;
  const title = code || first.courseId;
  const shared = courses.every((one) => requirementsOf(one) === requirementsOf(first));
  const requirements = shared ? requirementsOf(first) : undefined;
  const open = courses.filter(({ availableSeats }) => availableSeats > 0).length;
  const particulars = [
    creditsOf(courses),
    first.department !== code.split(' ')[0] && first.department,
    termId && !first.termId && 'In no term',
    courses.length > 1 && `${count(courses.length, 'section')}, ${open === courses.length ? 'all' : open} with seats`,
  ];
  return (
    <li className="card offering">
      <div className="offering-title">
        <h2>
          <span className="code">{title}</span> <Link href={pathTo('/courses', first.courseId)}>{name}</Link>
        </h2>
        <p className="muted">{particulars.filter(Boolean).join(' · ')}</p>
        {requirements && <p className="requirements">{requirements}</p>}
      </div>
      <SectionRows courses={courses} of={title} said={{ name, requirements }} first={3} />
    </li>
  );
}
