import { problemOf } from '../../api/error';
import { FieldError } from './form';

/** One thing that is wrong with a form, in its own words, and the field to say it beside. */
export interface Fault {
  text: string;
  field?: HTMLElement;
}

// These refusals are whole sentences, and name no field.
const fieldsByCode: Record<string, string[]> = {
  CAPACITY_BELOW_ENROLLED: ['totalCapacity', 'capacity'],
  COURSE_NOT_FOUND: ['courseId', 'moveTo'],
  USER_NOT_FOUND: ['userId'],
  TERM_LOCKED: ['termId'],
};

const unindexed = (path: string) => path.replace(/\[\d+\]/g, '');

/** A field is a control with the API's name for it, or a group with that name in `data-field`. */
function fieldsNamed(form: HTMLFormElement, path: string) {
  return [...form.querySelectorAll<HTMLElement>('[data-field], [name]:not([type=hidden], [type=checkbox])')].filter(
    (field) => {
      const name = field.dataset.field ?? field.getAttribute('name') ?? '';
      return name === path || unindexed(name) === path;
    },
  );
}

/** The fields of a path such as `meetings[0].days`, or else of the nearest that holds it. */
function nearest(form: HTMLFormElement, path: string): HTMLElement[] {
  const found = fieldsNamed(form, path);
  const cut = Math.max(path.lastIndexOf('.'), path.lastIndexOf('['));
  return found.length > 0 || cut <= 0 ? found : nearest(form, path.slice(0, cut));
}

export const placeOf = (field: HTMLElement) => field.closest<HTMLElement>('.field') ?? field;

const labelOf = (field: HTMLElement) =>
  field.getAttribute('aria-label') ?? placeOf(field).querySelector('label, legend')?.textContent ?? '';

function faultOf(form: HTMLFormElement, path: string, problem: string): Fault {
  const [field, another] = nearest(form, path);
  // A problem may name a second field, as in "must be after opensAt".
  const worded = problem.replace(/\b[a-z]+[A-Z]\w*/g, (name) => {
    const [other] = fieldsNamed(form, name);
    return other ? `“${labelOf(other)}”` : name;
  });
  return { text: `${field ? `“${labelOf(field)}”` : path} ${worded}.`, field: another ? undefined : field };
}

export function faultsIn(form: HTMLFormElement, error: Error): Fault[] {
  if (error instanceof FieldError) return [faultOf(form, error.field, error.problem)];
  const { code = '', fields } = problemOf(error) ?? {};
  if (fields) return fields.map(({ field, problem }) => faultOf(form, field, problem));
  return [{ text: error.message, field: fieldsByCode[code]?.flatMap((name) => fieldsNamed(form, name))[0] }];
}
