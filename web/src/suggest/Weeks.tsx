import { CircleAlert, CircleCheck, Clock, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Course } from '../api/client';
import { labelOf } from '../catalog/sections';
import type { CartItem, Plan } from '../plan/useCart';
import { Notice } from '../ui/Notice';
import { WeekGrid } from '../week/WeekGrid';
import { adopted } from './adopt';
import type { Suggestions } from './ask';
import { listed, remarksOn } from './remarks';

const icons = { good: CircleCheck, info: Clock, warn: TriangleAlert, bad: CircleAlert };

function conflictInWords({ codes, held }: NonNullable<Suggestions['conflict']>): string {
  const seats = held.length > 0 ? ` beside ${listed(held.map(labelOf))}, which you hold` : '';
  if (codes.length > 1) return `${listed(codes)} can’t be taken together${seats}. Leave one of them out.`;
  return `No section of ${listed(codes)} can be taken${seats || ' with the sections that it needs'}.`;
}

interface Props {
  found: Suggestions;
  /** The plan's courses that were not in the list. */
  dropped: Course[];
  plan: Plan;
}

export function Weeks({ found, dropped, plan }: Props) {
  const { weeks, wants, held, wishes, unknown, had, conflict, complete } = found;
  const [taken, setTaken] = useState<{ week: number; before: CartItem[]; after: string }>();
  const sectionsOf = (items: CartItem[]) => items.map((item) => [item.courseId, item.with].join()).join(' ');
  // Once the plan is edited further, Undo would lose that too.
  const current = taken?.after === sectionsOf(plan.items) ? taken : undefined;
  const take = (week: number, sets: Course[][]) => {
    const items = adopted(
      plan.items,
      wants,
      sets,
      (item) => !dropped.some(({ courseId }) => courseId === item.courseId),
    );
    plan.edit(() => items);
    setTaken({ week, before: current?.before ?? plan.items, after: sectionsOf(items) });
  };
  const undo = (before: CartItem[]) => {
    plan.edit(() => before);
    setTaken(undefined);
  };
  return (
    <>
      {unknown.length > 0 && (
        <Notice tone="warn" title={`Not offered in this term: ${listed(unknown)}`}>
          Check the spelling, or look in the catalog.
        </Notice>
      )}
      {conflict && (
        <Notice tone="bad" title="No week has all of these">
          {conflictInWords(conflict)}
        </Notice>
      )}
      {weeks.length === 0 && !complete && (
        <Notice tone="bad" title="No week was found">
          There were too many ways to try them all. Leave a code out.
        </Notice>
      )}
      {had.length > 0 && <p className="muted">You have a seat in {listed(had)} already.</p>}
      {weeks.length > 0 && dropped.length > 0 && (
        <p className="muted">Using a week takes {listed(dropped.map(labelOf))} out of your plan.</p>
      )}
      <div className="suggest-weeks">
        {weeks.map(({ sets }, i) => {
          const added = sets.flat().filter((one) => !held.some(({ courseId }) => courseId === one.courseId));
          const isTaken = current?.week === i;
          const name = `Option ${i + 1}`;
          return (
            <article key={i} className={`card suggest-week ${isTaken ? 'taken' : ''}`} aria-label={name}>
              <h3>{name}</h3>
              <ul className="suggest-remarks">
                {remarksOn(added, held, wishes).map(({ tone, text }) => {
                  const Icon = icons[tone];
                  return (
                    <li key={text} className={tone}>
                      <Icon />
                      {text}
                    </li>
                  );
                })}
              </ul>
              <WeekGrid
                compact
                entries={[
                  ...held.map((course) => ({ course, kind: 'held' as const })),
                  ...added.map((course) => ({ course, kind: 'planned' as const })),
                ]}
              />
              <small>{added.map(labelOf).join(' · ')}</small>
              <div className="actions">
                <button
                  className={`button ${isTaken ? '' : 'tinted'}`}
                  onClick={() => (isTaken ? undo(current.before) : take(i, sets))}
                >
                  {isTaken ? 'Undo' : 'Use this week'}
                </button>
                <strong role="status">{isTaken && 'This is your plan now'}</strong>
              </div>
            </article>
          );
        })}
      </div>
    </>
  );
}
