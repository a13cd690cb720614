import { useQuery } from '@tanstack/react-query';
import type { Schemas } from '../../api/client';
import { number } from '../../lib/format';
import { useUrlState } from '../../lib/url';
import { Facts } from '../../ui/Facts';
import { Choice } from '../../ui/filters';
import { Loaded } from '../../ui/Loaded';
import { CourseById } from '../courses/CourseById';
import { Nothing } from '../ui/Nothing';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { dateTimeIn } from '../ui/time';
import { type Draw, drawQuery, type Term, useDraws } from './queries';
import { kindOf, triedIn } from './words';

const totals = {
  students: 'Students',
  seated: 'Seats given',
  waitlisted: 'On waitlists',
  topChoice: 'Top choice',
  allFirstChoices: 'All first choices',
  noSeat: 'No seat',
} as const;

const figures = {
  wanted: 'Wanted',
  free: 'Free seats',
  seated: 'Seated',
  waitlisted: 'Waitlisted',
  short: 'Short',
} as const;

const namesOf = <T extends object>(labels: T) => Object.keys(labels) as (keyof T)[];

/** How a result differs from another of its term, which the URL names. */
export function Comparison({ term, draw }: { term: Term; draw: Draw }) {
  const url = useUrlState();
  const against = url.get('against');
  const others = useDraws(term.termId).data?.draws.filter((d) => d.state === 'DONE' && d.drawId !== draw.drawId) ?? [];
  if (others.length === 0 && !against) return null;
  const name = (drawId: string) => {
    const other = others.find((d) => d.drawId === drawId);
    if (!other) return drawId;
    return [kindOf(other), `seed ${other.seed}`, triedIn(other), dateTimeIn(term.timeZone, other.at)]
      .filter(Boolean)
      .join(' · ');
  };
  const picker = (
    <Choice
      label="Compare with"
      all="Compare with…"
      options={others.map((d) => d.drawId)}
      name={name}
      value={against}
      onChange={(to) => url.set({ against: to })}
    />
  );
  return (
    <div className="comparison">
      <Panel title="What changed" actions={picker}>
        {against && <Changes key={against} draw={draw} against={against} />}
      </Panel>
    </div>
  );
}

function Changes({ draw, against }: { draw: Draw; against: string }) {
  return (
    <Loaded query={useQuery(drawQuery(draw.termId, against))}>
      {(old) => (
        <>
          <div className="panel-body stack paired">
            <p className="muted">
              {String(old.seed) === String(draw.seed)
                ? 'The seed is the same.'
                : 'The seeds differ, and so does the order.'}{' '}
              Each took the carts and the seats as they were when it ran.
            </p>
            <Facts
              of={Object.fromEntries(
                namesOf(totals).map((name) => [
                  totals[name],
                  change(old.totals?.[name] ?? 0, draw.totals?.[name] ?? 0),
                ]),
              )}
            />
          </div>
          <PagedTable
            label="Courses that changed"
            rows={changedCourses(old, draw)}
            rowKey={(c) => c.courseId}
            empty={<Nothing>No course’s figures changed.</Nothing>}
            columns={[
              { name: 'Course', kind: 'title', cell: (c) => <CourseById courseId={c.courseId} /> },
              ...namesOf(figures).map((name) => ({
                name: figures[name],
                kind: 'number' as const,
                cell: (c: Changed) => change(c.before[name], c.after[name]),
              })),
            ]}
          />
        </>
      )}
    </Loaded>
  );
}

const change = (before: number, after: number) =>
  before === after ? (
    number(after)
  ) : (
    <span>
      <span className="muted">{number(before)} to</span> <strong>{number(after)}</strong>
    </span>
  );

type Figures = Omit<Schemas['DrawnCourse'], 'courseId'>;

interface Changed {
  courseId: string;
  before: Figures;
  after: Figures;
}

/** Those whose seats given changed the most come first. */
function changedCourses(old: Draw, draw: Draw): Changed[] {
  const byId = ({ courses = [] }: Draw) => new Map(courses.map((course) => [course.courseId, course]));
  const [was, is] = [byId(old), byId(draw)];
  const moved = ({ before, after }: Changed) => Math.abs(after.seated - before.seated);
  return [...new Map([...is, ...was]).values()]
    .map(({ courseId, free }) => {
      // A result leaves out a course that nobody wanted.
      const unwanted = { free, wanted: 0, seated: 0, waitlisted: 0, short: 0 };
      return { courseId, before: was.get(courseId) ?? unwanted, after: is.get(courseId) ?? unwanted };
    })
    .filter(({ before, after }) => namesOf(figures).some((name) => before[name] !== after[name]))
    .sort((a, b) => moved(b) - moved(a));
}
