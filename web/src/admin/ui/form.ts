import { clockIn, instantIn, isZone } from './time';

/** What is wrong with one field. The problem reads on from the field's name, as the API's do. */
export class FieldError extends Error {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(`${field} ${problem}`);
  }
}

/** Reads what was typed in a field, and writes it as the API does, so that the two compare. */
function instantOf(field: string, clock: string, timeZone: string) {
  if (!isZone(timeZone)) throw new FieldError('timeZone', 'must be a zone such as America/New_York');
  const instant = instantIn(timeZone, clock);
  if (!instant) throw new FieldError(field, `does not exist in ${timeZone}, whose clocks skip that time`);
  return instant.replace('.000', '');
}

/** The parts of a text between its commas. */
export const listOf = (text: string) =>
  text
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);

/** Reads a form's fields. A blank number or time is null, which clears it. */
export function readForm(form: HTMLFormElement) {
  const data = new FormData(form);
  const text = (name: string) => ((data.get(name) as string | null) ?? '').trim();
  return {
    text,
    list: (name: string) => listOf(text(name)),
    /** The values of the fields that share a name. */
    all: (name: string) => data.getAll(name) as string[],
    /** Those of some boxes with one name that are ticked. */
    ticked: <T extends string>(name: string, values: readonly T[]) =>
      values.filter((value) => data.getAll(name).includes(value)),
    number: (name: string) => (text(name) ? Number(text(name)) : null),
    /** In the zone that the form's `timeZone` names. */
    instant: (name: string) => (text(name) ? instantOf(name, text(name), text('timeZone')) : null),
  };
}

export type Form = ReturnType<typeof readForm>;

/** The props of an input for an instant, which it shows on a zone's clocks. */
export const instantInput = (name: string, timeZone: string, instant?: string) => ({
  name,
  type: 'datetime-local',
  max: '9999-12-30T00:00',
  defaultValue: instant && clockIn(timeZone, instant),
});

export const creditsInput = { type: 'number', min: 0, max: 1000, step: 0.01 };

export const offerHoursInput = { type: 'number', min: 0, max: 720, step: 'any' };

export const seatsInput = { type: 'number', min: 0, max: 1_000_000 };
