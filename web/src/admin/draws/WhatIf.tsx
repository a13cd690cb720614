import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { courseQuery } from '../../api/courses';
import { labelOf, titleOf } from '../../catalog/sections';
import { number } from '../../lib/format';
import { Field } from '../../ui/Field';
import { CourseInput } from '../courses/CourseInput';
import { ChangeButton } from '../ui/ChangeButton';
import { type Form, seatsInput } from '../ui/form';
import { type Draw, start } from './queries';

const offered = 5;

/** Rehearses again with the same seed, time and tiers, and other capacities. */
export function WhatIf({ draw }: { draw: Draw }) {
  const { termId, seed, at, tiers } = draw;
  const submit = (form: Form) => {
    const tried = form.all('tried').flatMap((courseId, i) => {
      const seats = form.number(`capacity${i}`);
      return seats === null ? [] : [[courseId, seats] as const];
    });
    if (tried.length === 0) throw new Error('Type a capacity for at least one course.');
    return start(termId, { rehearse: true, seed, at, tiers, capacities: Object.fromEntries(tried) }, draw);
  };
  return (
    <ChangeButton
      wide
      label="Try other capacities"
      look="primary"
      title="Try other capacities"
      action="Rehearse again"
      done="The rehearsal has started."
      submit={submit}
    >
      <p>
        This rehearses again with the same seed, and shows what changed. No course is edited, and a blank keeps its own
        capacity.
      </p>
      <Capacities draw={draw} />
    </ChangeButton>
  );
}

function Capacities({ draw }: { draw: Draw }) {
  const shortest = draw.courses?.filter(({ short }) => short > 0).slice(0, offered) ?? [];
  const [added, setAdded] = useState<string[]>([]);
  const [typed, setTyped] = useState('');
  const courseIds = new Set([
    ...Object.keys(draw.capacities ?? {}),
    ...shortest.map(({ courseId }) => courseId),
    ...added,
  ]);
  const add = () => {
    if (typed.trim()) setAdded([...added, typed.trim()]);
    setTyped('');
  };
  return (
    <>
      <div className="fields">
        {[...courseIds].map((courseId, i) => (
          <Capacity
            key={courseId}
            draw={draw}
            courseId={courseId}
            name={`capacity${i}`}
            focus={added.includes(courseId)}
          />
        ))}
      </div>
      <h3>Another course</h3>
      <div
        className="adder"
        onKeyDown={(event) => {
          // Enter would start the rehearsal without the course.
          if (event.key !== 'Enter') return;
          event.preventDefault();
          add();
        }}
      >
        <CourseInput optional termId={draw.termId} value={typed} onChange={setTyped} />
        <button type="button" className="button" onClick={add}>
          Add course
        </button>
      </div>
    </>
  );
}

function Capacity({ draw, courseId, name, focus }: { draw: Draw; courseId: string; name: string; focus: boolean }) {
  const { data: course, error } = useQuery(courseQuery(courseId));
  const short = draw.courses?.find((drawn) => drawn.courseId === courseId)?.short;
  const facts = course && [
    titleOf(course),
    `capacity ${number(course.totalCapacity)}`,
    short && `${number(short)} short`,
    course.poolId && 'its pool’s capacity stays',
  ];
  return (
    <>
      <input type="hidden" name="tried" value={courseId} />
      <Field label={course ? labelOf(course) : courseId} hint={facts?.filter(Boolean).join(' · ') ?? error?.message}>
        <input name={name} {...seatsInput} autoFocus={focus} defaultValue={draw.capacities?.[courseId]} />
      </Field>
    </>
  );
}
