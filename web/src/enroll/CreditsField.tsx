import type { Course } from '../api/client';
import { number } from '../lib/format';
import { Field } from '../ui/Field';

/** Shows nothing for a course that leaves no choice. */
export function CreditsField({ course, value = course.credits }: { course: Course; value?: number }) {
  if (!course.creditsMax) return null;
  return (
    <Field label="Credits" hint={`From ${number(course.credits)} to ${number(course.creditsMax)}.`}>
      <input
        name="credits"
        type="number"
        required
        min={course.credits}
        max={course.creditsMax}
        step="any"
        defaultValue={value}
      />
    </Field>
  );
}

export function creditsIn(form: HTMLFormElement) {
  const typed = new FormData(form).get('credits');
  return typed === null ? undefined : Number(typed);
}
