import { ArrowDown, ArrowUp, CircleAlert, X } from 'lucide-react';
import { useRef, useState } from 'react';
import { Link } from 'wouter';
import type { Enrollment, Schemas } from '../api/client';
import { Meetings } from '../catalog/Meetings';
import { Seats } from '../catalog/Seats';
import { labelOf, titleOf } from '../catalog/sections';
import { seatsIn } from '../enroll/useEnrollments';
import { count } from '../lib/format';
import { pathTo } from '../lib/url';
import { Badge } from '../ui/Badge';
import { Field } from '../ui/Field';
import { Check } from '../ui/filters';
import { previewing } from '../week/preview';
import { nextStep } from './advice';
import { type CartChoice, type CartItem, changing, choiceOf, idsOf, maxAlternates } from './cart';
import { SearchDialog } from './SearchDialog';
import { useAdding } from './useAdding';
import type { Plan } from './useCart';
import type { Courses } from './useCoursesById';

interface Props {
  termId: string;
  item: CartItem;
  rank: number;
  last: boolean;
  verdict?: Schemas['CheckedItem'];
  courses: Courses;
  mine: Enrollment[];
  edit: Plan['edit'];
  onMove: (rank: number) => void;
  onRemove: () => void;
}

// An item is known by its first choice, so it is drawn anew when that changes, and would drop the focus.
const focusItem = (rank: number) =>
  requestAnimationFrame(() => document.querySelectorAll<HTMLElement>('.plan-item')[rank]?.focus());

export function PlanItem({ termId, item, rank, last, verdict, courses, mine, edit, onMove, onRemove }: Props) {
  const { change, dialog } = useAdding(termId, () => focusItem(rank));
  const [searching, setSearching] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  const course = courses.get(item.courseId);
  const label = courses.label(item.courseId);
  const alternates = item.alternates ?? [];
  const update = (changes: Partial<CartItem>) => edit(changing(item.courseId, (old) => ({ ...old, ...changes })));
  const promote = (i: number) => {
    const all = [choiceOf(item), ...alternates];
    const [first = item, ...others] = all.toSpliced(i, 2, ...all.slice(i, i + 2).reverse());
    update({ ...choiceOf(first), alternates: others });
    focusItem(rank);
  };
  const givable = [...new Set([...seatsIn(mine), ...(item.replaces ? [item.replaces] : [])])];
  const mover = (to: number, way: string, stuck: boolean, Icon: typeof ArrowUp) => (
    <button
      className="icon-button"
      aria-label={`Move ${label} ${way}`}
      aria-disabled={stuck}
      onClick={() => {
        if (!stuck) onMove(to);
      }}
    >
      <Icon />
    </button>
  );
  return (
    <li className="plan-item" ref={row} tabIndex={-1} aria-label={label}>
      <div className="plan-choice-text" {...previewing(courses.all(idsOf(item)))}>
        <div className="plan-item-head">
          <span className="plan-rank" aria-hidden>
            {rank + 1}
          </span>
          <div className="course-title">
            <Link href={pathTo('/courses', item.courseId)}>{course ? titleOf(course) : item.courseId}</Link>
            {course && <p>{count(creditsOf(item, courses), 'credit')}</p>}
          </div>
          <Verdict verdict={verdict} />
        </div>
        {courses.all(idsOf(item)).map((one) => (
          <div key={one.courseId} className="plan-section">
            <span className="code">{labelOf(one)}</span>
            <Meetings meetings={one.meetings} />
            <Seats course={one} />
          </div>
        ))}
        {item.replaces && (
          <p>
            In place of <strong>{courses.label(item.replaces)}</strong>, which you keep unless you get this.
          </p>
        )}
        {item.waitlist && <p className="muted">You join its waitlist if you get no seat.</p>}
        <Reasons of={verdict?.refusals} advise={verdict?.outcome === 'REFUSED'} />
      </div>
      {alternates.length > 0 && (
        <ol className="plan-alternates" aria-label={`Alternates for ${label}`}>
          {alternates.map((choice, i) => {
            const [name, other] = [courses.label(choice.courseId), courses.get(choice.courseId)];
            return (
              <li key={choice.courseId} {...previewing(courses.all(idsOf(choice)))}>
                <div>
                  <span className="muted">Or else </span>
                  <strong>{idsOf(choice).map(courses.label).join(' with ')}</strong>{' '}
                  {other && other.courseName !== course?.courseName && titleOf(other)}
                  {other && <Meetings meetings={other.meetings} />}
                  <Reasons of={verdict?.alternates?.find((one) => one.courseId === choice.courseId)?.refusals} />
                </div>
                <button className="icon-button" aria-label={`Try ${name} sooner`} onClick={() => promote(i)}>
                  <ArrowUp />
                </button>
                <button
                  className="icon-button"
                  aria-label={`Remove alternate ${name}`}
                  onClick={() => {
                    row.current?.focus({ preventScroll: true });
                    update({ alternates: alternates.toSpliced(i, 1) });
                  }}
                >
                  <X />
                </button>
              </li>
            );
          })}
        </ol>
      )}
      <div className="plan-tools">
        <details>
          <summary>
            Options<span className="visually-hidden"> for {label}</span>
          </summary>
          <div className="plan-options">
            <div className="actions">
              {course && (course.code || course.creditsMax) && (
                <button className="button small" aria-haspopup="dialog" onClick={() => change(item, course)}>
                  {course.code ? 'Change sections' : 'Change credits'}
                  {course.code && course.creditsMax && ' or credits'}
                </button>
              )}
              {alternates.length < maxAlternates ? (
                <button className="button small" aria-haspopup="dialog" onClick={() => setSearching(true)}>
                  Add an alternate
                </button>
              ) : (
                <small>A course can have {maxAlternates} alternates.</small>
              )}
            </div>
            <Check
              label="Join the waitlist if I get no seat"
              value={item.waitlist ?? false}
              onChange={(waitlist) => update({ waitlist })}
            />
            {givable.length > 0 && (
              <Field label="Give up for it">
                <select value={item.replaces ?? ''} onChange={(event) => update({ replaces: event.target.value })}>
                  <option value="">Nothing</option>
                  {givable.map((id) => (
                    <option key={id} value={id}>
                      {courses.label(id)}
                    </option>
                  ))}
                </select>
              </Field>
            )}
          </div>
        </details>
        <div className="plan-order">
          {mover(rank - 1, 'up', rank === 0, ArrowUp)}
          {mover(rank + 1, 'down', last, ArrowDown)}
          <button
            className="icon-button"
            aria-label={`Remove ${label}`}
            onClick={(event) => {
              // The next item's button has slid under the second half of a double click.
              if (event.detail < 2) onRemove();
            }}
          >
            <X />
          </button>
        </div>
      </div>
      {dialog}
      {searching && (
        <SearchDialog
          termId={termId}
          alternateFor={{ item, label, code: course?.code }}
          onClose={() => setSearching(false)}
        />
      )}
    </li>
  );
}

/** The credits of a choice, but for those of its courses that are left out. */
export const creditsOf = (choice: CartChoice, courses: Courses, without: string[] = []) =>
  courses
    .all(idsOf(choice).filter((id) => !without.includes(id)))
    .reduce((sum, one) => sum + ((one.courseId === choice.courseId ? choice.credits : undefined) ?? one.credits), 0);

function Verdict({ verdict }: { verdict?: Schemas['CheckedItem'] }) {
  if (!verdict) return null;
  if (verdict.outcome === 'REFUSED') return <Badge tone="bad">Blocked</Badge>;
  if (verdict.outcome === 'WAITLISTED') return <Badge tone="warn">Waitlist</Badge>;
  if (verdict.choice && verdict.choice !== verdict.courseId) return <Badge tone="info">Alternate</Badge>;
  return <Badge tone="good">Ready</Badge>;
}

function Reasons({ of: reasons = [], advise }: { of?: Schemas['Reason'][]; advise?: boolean }) {
  if (reasons.length === 0) return null;
  return (
    <ul className={`plan-reasons ${advise ? 'bad' : 'warn'}`}>
      {reasons.map(({ code, error }, i) => (
        <li key={i}>
          <CircleAlert />
          <span>
            <strong>{error}.</strong> {advise && nextStep(code)}
          </span>
        </li>
      ))}
    </ul>
  );
}
