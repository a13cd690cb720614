import './choice.css';

import { useState } from 'react';
import type { Course } from '../api/client';
import { useSections } from '../api/offerings';
import { Meetings } from '../catalog/Meetings';
import { Seats } from '../catalog/Seats';
import { instructorsOf, labelOf, sameComponent, titleOf } from '../catalog/sections';
import { CreditsField, creditsIn } from '../enroll/CreditsField';
import { SectionChoices } from '../enroll/SectionChoices';
import { seatsIn, useEnrollments } from '../enroll/useEnrollments';
import { useLinkedSet } from '../enroll/useLinkedSet';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { useMyWeek } from '../week/MyWeek';
import { WeekGrid } from '../week/WeekGrid';
import { type CartChoice, type CartItem, idsOf } from './cart';
import { useCart } from './useCart';

export interface Action {
  label: string;
  run: (choice: CartChoice, course: Course) => void;
}

interface Props {
  course: Course;
  /** The last is the usual one. */
  actions: Action[];
  note?: string;
  /** The choice that is being changed. Then the section itself can be changed too. */
  initial?: CartChoice;
  /** The item that this would stand in for. */
  item?: CartItem;
  onClose: () => void;
}

/** Asks what a course leaves to the student, and shows the week that would come of it. */
export function ChoiceDialog({ course: first, actions, note, initial, item, onClose }: Props) {
  const [course, setCourse] = useState(first);
  const { items } = useCart(first.termId);
  const held = seatsIn(useEnrollments().data);
  const taken = [...held, ...items.filter((other) => other.courseId !== item?.courseId).flatMap(idsOf)];
  const sections = (useSections(initial && first).data ?? []).filter(
    (one) => sameComponent(one, first) && (one.courseId === first.courseId || !taken.includes(one.courseId)),
  );
  const set = useLinkedSet(course, item?.with ? idsOf(item) : held);
  const week = useMyWeek(first.termId).filter(
    (entry) => entry.kind !== 'planned' || !item || !idsOf(item).includes(entry.course.courseId),
  );
  const shown = [course, ...set.chosen].map((one) => ({
    course: one,
    kind: 'preview' as const,
    replaces: item?.replaces,
  }));
  const choose = (action: Action | undefined, form: HTMLFormElement | null) => {
    if (!action || !form?.reportValidity()) return;
    const choice = { courseId: course.courseId, with: set.chosen.map((one) => one.courseId), credits: creditsIn(form) };
    onClose();
    action.run(choice, course);
  };
  const incomplete = set.chosen.length < set.slots.length;
  return (
    <Dialog title={labelOf(first)} shape="wide" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          choose(actions.at(-1), event.currentTarget);
        }}
      >
        <div className="dialog-body plan-choice">
          <div className="stack">
            <div>
              <strong>{titleOf(course)}</strong>
              {sections.length < 2 && <Meetings meetings={course.meetings} dated />}
            </div>
            {note && <Notice tone="info">{note}</Notice>}
            <CreditsField
              key={course.courseId}
              course={course}
              value={course.courseId === initial?.courseId ? initial.credits : undefined}
            />
            {sections.length > 1 && (
              <fieldset className="choices">
                <legend>{first.component ? `${first.component} section` : 'Section'}</legend>
                {sections.map((option) => (
                  <label key={option.courseId}>
                    <input
                      type="radio"
                      name="section"
                      checked={option.courseId === course.courseId}
                      onChange={() => setCourse(option)}
                    />
                    <div>
                      <strong>{labelOf(option)}</strong>
                      <small>{[option.topic, instructorsOf(option)].filter(Boolean).join(' · ')}</small>
                    </div>
                    <Meetings meetings={option.meetings} />
                    <Seats course={option} />
                  </label>
                ))}
              </fieldset>
            )}
            <SectionChoices set={{ ...set, held }} />
          </div>
          <WeekGrid entries={[...week, ...shown]} compact />
        </div>
        <div className="dialog-footer">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          {actions.slice(0, -1).map((action) => (
            <button
              key={action.label}
              type="button"
              className="button"
              disabled={incomplete}
              onClick={(event) => choose(action, event.currentTarget.form)}
            >
              {action.label}
            </button>
          ))}
          <button className="button primary" disabled={incomplete}>
            {actions.at(-1)?.label}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
