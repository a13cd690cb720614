/** Reads a time in this device's zone, and writes it as the API does, so that the two compare. */
export const instantOf = (local: string) => (local ? new Date(local).toISOString().replace('.000', '') : undefined);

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
    instant: (name: string) => instantOf(text(name)) ?? null,
  };
}

export type Form = ReturnType<typeof readForm>;

export const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The props of an input for an instant, which it shows in this device's zone. */
export function instantInput(name: string, instant?: string) {
  const local =
    instant &&
    new Date(Date.parse(instant) - new Date(instant).getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
  return { name, type: 'datetime-local', max: '9999-12-30T00:00', defaultValue: local };
}

export const creditsInput = { type: 'number', min: 0, max: 1000, step: 0.01 };

export const offerHoursInput = { type: 'number', min: 0, max: 720, step: 'any' };

export const seatsInput = { type: 'number', min: 0, max: 1_000_000 };
