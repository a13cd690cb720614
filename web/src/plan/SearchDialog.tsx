import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { api, call, type Course, type Schemas } from '../api/client';
import { Meetings } from '../catalog/Meetings';
import { Seats } from '../catalog/Seats';
import { instructorsOf, labelOf } from '../catalog/sections';
import { useEnrollments } from '../enroll/useEnrollments';
import { count, number } from '../lib/format';
import { useDebounced } from '../lib/useDebounced';
import { Badge } from '../ui/Badge';
import { Dialog } from '../ui/Dialog';
import { SearchBox } from '../ui/filters';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { MyWeek } from '../week/MyWeek';
import { previewing } from '../week/preview';
import { type CartItem, choicesOf, idsOf, maxItems } from './cart';
import { useAdding } from './useAdding';
import { useCart } from './useCart';

interface Props {
  termId: string;
  /** Then one course is picked, as an alternate of this item. */
  alternateFor?: { item: CartItem; label: string; code?: string };
  onClose: () => void;
}

/** Finds courses for the plan without leaving it. */
export function SearchDialog({ termId, alternateFor, onClose }: Props) {
  const [typed, setTyped] = useState(alternateFor?.code ?? '');
  const q = useDebounced(typed.trim());
  const found = useQuery({
    queryKey: ['courses', 'for plan', termId, q],
    queryFn: ({ signal }) =>
      call(
        api.GET('/api/v1/terms/{termId}/offerings', { params: { path: { termId }, query: { q, size: 10 } }, signal }),
      ),
    enabled: q !== '',
    placeholderData: keepPreviousData,
  });
  const { items } = useCart(termId);
  const mine = useEnrollments().data ?? [];
  const { add, addAlternate, dialog } = useAdding(termId, alternateFor && (() => flushSync(onClose)));
  const full = !alternateFor && items.length >= maxItems;

  const control = (course: Course) => {
    if (mine.some(({ courseId }) => courseId === course.courseId)) return <Badge tone="good">Yours</Badge>;
    // An alternate may be another lab of the same lecture, so only what a choice names counts there.
    const there = items
      .flatMap(choicesOf)
      .some((choice) => (alternateFor ? [choice.courseId] : idsOf(choice)).includes(course.courseId));
    const label = there ? 'In plan' : alternateFor ? 'Pick' : 'Add';
    return (
      <button
        className={`button small plan-button ${there ? 'good' : ''}`}
        aria-label={`${label}: ${labelOf(course)}`}
        aria-disabled={there || full}
        onClick={() => {
          if (there || full) return;
          if (alternateFor) addAlternate(alternateFor.item, course);
          else add(course);
        }}
      >
        {label}
      </button>
    );
  };

  const offering = ({ code, name, courses }: Schemas['Offering'], open: boolean) => (
    <details key={code || courses[0]?.courseId} className="plan-offering" open={open || courses.length === 1}>
      <summary>
        <span className="code">{code}</span> {name}
        {courses.length > 1 && <span className="muted"> · {count(courses.length, 'section')}</span>}
      </summary>
      <ul>
        {courses.map((course) => (
          <li key={course.courseId} {...previewing([course])}>
            <div>
              <strong>{labelOf(course)}</strong>{' '}
              <small>{[course.topic, instructorsOf(course)].filter(Boolean).join(' · ')}</small>
              <Meetings meetings={course.meetings} />
              <Seats course={course} />
            </div>
            {control(course)}
          </li>
        ))}
      </ul>
    </details>
  );

  return (
    <>
      <Dialog
        title={alternateFor ? `An alternate for ${alternateFor.label}` : 'Add courses'}
        shape="wide"
        onClose={onClose}
      >
        <div className="dialog-body plan-choice plan-search">
          <div className="stack">
            <SearchBox label="Code, name or instructor" value={typed} onChange={setTyped} />
            {full && <Notice tone="info">A plan holds {maxItems} courses. Remove one to add another.</Notice>}
            <p className="muted" role="status">
              {q && found.data ? summary(found.data) : 'Point at a section, or touch it, to see it in your week.'}
            </p>
            {q && (
              <Loaded query={found}>
                {({ content }) => <div>{content.map((one, i) => offering(one, i === 0))}</div>}
              </Loaded>
            )}
          </div>
          <MyWeek termId={termId} compact />
        </div>
        <div className="dialog-footer">
          <button className="button" onClick={onClose}>
            {alternateFor ? 'Cancel' : 'Done'}
          </button>
        </div>
      </Dialog>
      {dialog}
    </>
  );
}

function summary({ content, totalElements: total }: Schemas['PageOffering']) {
  if (total === 0) return 'Nothing in this term matches.';
  if (total === content.length) return `${count(total, 'match', 'matches')}.`;
  return `The first ${content.length} of ${number(total)}. Type more to narrow them.`;
}
