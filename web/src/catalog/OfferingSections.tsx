import type { Course } from '../api/client';
import { count } from '../lib/format';
import { requirementsOf } from './requirements';
import { SectionRows } from './SectionRows';

/** Splits sections by group, and each group by component. Those of no group, which go with any, come last. */
function partsOf(sections: Course[]) {
  const parts = new Map<string, { group: string; component: string; courses: Course[] }>();
  for (const course of sections) {
    const [group, component] = [course.group?.toUpperCase() ?? '', course.component ?? ''];
    const key = JSON.stringify([group, component]);
    const part = parts.get(key) ?? { group, component, courses: [] };
    part.courses.push(course);
    parts.set(key, part);
  }
  return [...parts].sort(
    ([, a], [, b]) =>
      Number(!a.group) - Number(!b.group) || a.group.localeCompare(b.group, undefined, { numeric: true }),
  );
}

/** Every section of a course's offering, with that course marked. */
export function OfferingSections({ course, sections }: { course: Course; sections: Course[] }) {
  const said = { name: course.courseName, requirements: requirementsOf(course) };
  return (
    <section className="offerings" aria-labelledby="all-sections">
      <h2 id="all-sections">All {count(sections.length, 'section')}</h2>
      {partsOf(sections).map(([key, { group, component, courses }]) => {
        const name = [component || 'Sections', group && `group ${group}`].filter(Boolean).join(', ');
        const needs = courses[0]?.needs?.filter((need) => courses.every((one) => one.needs?.includes(need))) ?? [];
        return (
          <div key={key} className="card offering">
            <div className="offering-title">
              <h3>{name}</h3>
              {needs.length > 0 && (
                <p className="muted">Taken with {needs.map((need) => `a ${need} section`).join(' and ')}</p>
              )}
            </div>
            <SectionRows courses={courses} of={name} said={said} first={10} markedId={course.courseId} />
          </div>
        );
      })}
    </section>
  );
}
