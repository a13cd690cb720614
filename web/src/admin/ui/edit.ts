import { type Answer, callTagged } from '../../api/client';
import { problemOf } from '../../api/error';
import type { Form } from './form';

/** A field that someone else changed while the form had another value for it. */
interface Clash {
  field: string;
  label: string;
  value: unknown;
  /** The value, for a person. */
  text: string;
}

export class ClashError extends Error {
  constructor(readonly clashes: Clash[]) {
    super('Someone else changed this meanwhile');
  }
}

/** One press of a form's button. */
export interface Attempt {
  /** The form as it opened. */
  initial: Form;
  /** The clashes that the user has been shown. */
  seen: Clash[];
  keepTheirs: boolean;
}

/** A row of the catalog, and how its editable fields are read, written and shown. */
export interface Editable<Row, Fields> {
  /** The row as the user saw it. */
  opened: Row;
  read: () => Promise<Answer<Row>>;
  write: (changes: Partial<Fields>, header: { 'If-Match': string }, current: Row) => Promise<unknown>;
  show: (row: Row) => Record<keyof Fields, [label: string, value?: string | number]>;
}

// A form's blank is null or empty where the API's is absent, and their keys come in different orders.
const canonical = (value: unknown) =>
  JSON.stringify(value, (_, part: unknown) => {
    if (part === null || part === '') return undefined;
    if (typeof part !== 'object' || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => a.localeCompare(b)));
  });

const same = (a: unknown, b: unknown) => canonical(a) === canonical(b);

const pick = <T extends object>(fields: T, keep: (field: keyof T & string) => boolean) =>
  Object.fromEntries(Object.entries(fields).filter(([field]) => keep(field as keyof T & string))) as Partial<T>;

/** The fields that the user changed or had to decide on. An input may round a value, so the row is no yardstick. */
export function changesIn<Fields extends object>(form: Form, fieldsOf: (form: Form) => Fields, attempt: Attempt) {
  const [before, after] = [fieldsOf(attempt.initial), fieldsOf(form)];
  return pick(after, (field) => !same(before[field], after[field]) || attempt.seen.some((c) => c.field === field));
}

const mostTries = 3;

/** Lays changes over the row as it is now. Throws a ClashError rather than undo a change that the user has not seen. */
export async function saveEdit<Fields extends object, Row extends Partial<Record<keyof Fields, unknown>>>(
  { opened, read, write, show }: Editable<Row, Fields>,
  wanted: Partial<Fields>,
  { seen, keepTheirs }: Attempt,
) {
  const seenOf = (field: string) => seen.find((clash) => clash.field === field);
  const changes = pick(wanted, (field) => !(keepTheirs && seenOf(field)));
  const fields = Object.keys(changes) as (keyof Fields & string)[];
  if (fields.length === 0) return undefined;
  for (let tries = 1; ; tries++) {
    const { row, etag } = await callTagged(read());
    const clashes = fields
      .filter((field) => !same(row[field], changes[field]) && (seenOf(field) ?? !same(row[field], opened[field])))
      .map((field): Clash => {
        const [label, value = ''] = show(row)[field];
        return { field, label, value: row[field], text: String(value) };
      });
    const isSeen = ({ field, value }: Clash) => seen.some((old) => old.field === field && same(old.value, value));
    if (!clashes.every(isSeen)) throw new ClashError(clashes);
    try {
      return await write(changes, { 'If-Match': etag }, row);
    } catch (error) {
      if (problemOf(error)?.code !== 'EDITED_MEANWHILE' || tries === mostTries) throw error;
    }
  }
}
