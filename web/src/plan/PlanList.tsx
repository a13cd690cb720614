import { CalendarPlus, Check as Tick, CloudOff, Plus } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Enrollment } from '../api/client';
import { statusOf } from '../api/error';
import { Badge } from '../ui/Badge';
import { Empty } from '../ui/Empty';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { type CartItem, maxItems } from './cart';
import { PlanItem } from './PlanItem';
import { SearchDialog } from './SearchDialog';
import type { Plan } from './useCart';
import type { Check } from './useCheck';
import type { Courses } from './useCoursesById';

interface Props {
  termId: string;
  plan: Plan;
  check: Check;
  courses: Courses;
  mine: Enrollment[];
}

export function PlanList({ termId, plan, check, courses, mine }: Props) {
  const { items, edit, trouble } = plan;
  const [searching, setSearching] = useState(false);
  const [removed, setRemoved] = useState<{ item: CartItem; rank: number; label: string }>();
  const [moved, setMoved] = useState('');
  const heading = useRef<HTMLHeadingElement>(null);
  const put = (item: CartItem, rank: number) =>
    edit((old) => old.filter(({ courseId }) => courseId !== item.courseId).toSpliced(rank, 0, item));
  const move = (item: CartItem, rank: number) => {
    put(item, rank);
    setMoved(`${courses.label(item.courseId)} is now number ${rank + 1} of ${items.length}.`);
  };
  const remove = (item: CartItem, rank: number) => {
    heading.current?.focus({ preventScroll: true });
    edit((old) => old.filter(({ courseId }) => courseId !== item.courseId));
    setRemoved({ item, rank, label: courses.label(item.courseId) });
  };
  const list =
    items.length === 0 ? (
      <Empty
        icon={CalendarPlus}
        title="Nothing planned"
        text="Add the courses that you want. A plan holds no seat, and you can change it on any device."
      />
    ) : (
      <ol aria-label="Planned courses">
        {items.map((item, rank) => (
          <PlanItem
            key={item.courseId}
            {...{ termId, item, rank, courses, mine, edit }}
            last={rank === items.length - 1}
            verdict={check.of(item)}
            onMove={(to) => move(item, to)}
            onRemove={() => remove(item, rank)}
          />
        ))}
      </ol>
    );
  return (
    <section className="card plan-list" aria-labelledby="plan-heading">
      <div className="plan-list-header">
        <div>
          <h2 id="plan-heading" ref={heading} tabIndex={-1}>
            Planned courses
          </h2>
          <span role="status" aria-label="Saving">
            <Saving plan={plan} />
          </span>
        </div>
        <button className="button tinted" aria-haspopup="dialog" onClick={() => setSearching(true)}>
          <Plus />
          Add courses
        </button>
      </div>
      {trouble?.refusal !== undefined && (
        <Notice tone="bad" title="Your last changes are not saved">
          {trouble.refusal}. Change the plan again, or go back to what was saved.
          <div className="offer">
            <button className="button small" onClick={plan.discard}>
              Discard the changes
            </button>
          </div>
        </Notice>
      )}
      {trouble && trouble.refusal === undefined && (
        <Notice tone="warn">Your changes are kept on this device, and are saved as soon as the server answers.</Notice>
      )}
      {check.query.error && !trouble && items.length > 0 && (
        <Notice tone="warn" title="The plan could not be checked">
          {check.query.error.message}.
          {statusOf(check.query.error) !== 400 && (
            <div className="offer">
              <button className="button small" onClick={() => void check.query.refetch()}>
                Check again
              </button>
            </div>
          )}
        </Notice>
      )}
      {plan.saved ? <Loaded query={plan.query}>{() => null}</Loaded> : null}
      {(plan.query.data !== undefined || !plan.saved) && list}
      <div aria-live="polite">
        {removed && !items.some(({ courseId }) => courseId === removed.item.courseId) && (
          <p className="plan-foot">
            {removed.label} is removed.
            <button
              className="button small"
              onClick={() => {
                heading.current?.focus({ preventScroll: true });
                put(removed.item, removed.rank);
                setRemoved(undefined);
              }}
            >
              Undo
            </button>
          </p>
        )}
        <p className="visually-hidden">{moved}</p>
      </div>
      {items.length > 1 && (
        <p className="plan-foot muted">
          Courses are tried from the top, so put first what you want most. A plan holds up to {maxItems}.
        </p>
      )}
      {searching && <SearchDialog termId={termId} onClose={() => setSearching(false)} />}
    </section>
  );
}

function Saving({ plan: { saved, trouble, query } }: { plan: Plan }) {
  if (trouble)
    return (
      <Badge tone="warn">
        <CloudOff />
        Not saved
      </Badge>
    );
  if (!saved) return <Badge busy>Saving</Badge>;
  return (
    query.data && (
      <Badge>
        <Tick />
        Saved
      </Badge>
    )
  );
}
