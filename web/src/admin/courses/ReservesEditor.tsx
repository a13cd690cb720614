import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { Field } from '../../ui/Field';
import { type Form, instantInput, seatsInput } from '../ui/form';
import { clockIn } from '../ui/time';

type Reserve = Schemas['Reserve'];

const most = 10;

/** Reads the list that the editor has put into a form. */
export const reservesIn = (form: Form) =>
  (JSON.parse(form.text('reserves')) as Reserve[]).map((reserve, i) => {
    const field = `reserves[${i}].until`;
    // An input has no seconds, and can't tell the two halves of a repeated hour apart.
    const untouched = reserve.until && clockIn(form.text('timeZone'), reserve.until) === form.text(field);
    return untouched ? reserve : { ...reserve, until: form.instant(field) ?? undefined };
  });

export function ReservesEditor({ initial = [], timeZone }: { initial?: Reserve[]; timeZone: string }) {
  // The inputs keep what is half typed, so each row has a key that outlasts the removal of another.
  const [rows, setRows] = useState(initial.map((reserve, key) => ({ key, reserve })));
  const add = () =>
    setRows([
      ...rows,
      { key: Math.max(initial.length, ...rows.map(({ key }) => key + 1)), reserve: { tag: '', seats: 0 } },
    ]);
  return (
    <div className="stack" role="group" aria-label="Reserves" data-field="reserves">
      {rows.map(({ key, reserve }, i) => {
        const edit = (change: Partial<Reserve>) => setRows(rows.with(i, { key, reserve: { ...reserve, ...change } }));
        return (
          <div key={key} className="reserve" role="group" aria-label={`Reserve ${i + 1}`}>
            <Field label="Reserved for tag">
              <input
                required
                maxLength={50}
                name={`reserves[${i}].tag`}
                value={reserve.tag}
                onChange={({ target }) => edit({ tag: target.value })}
              />
            </Field>
            <Field label="Seats">
              <input
                required
                {...seatsInput}
                name={`reserves[${i}].seats`}
                min={1}
                defaultValue={initial[key]?.seats}
                onChange={({ target }) => edit({ seats: Number(target.value) })}
              />
            </Field>
            <Field label="Until">
              <input {...instantInput(`reserves[${i}].until`, timeZone, initial[key]?.until)} />
            </Field>
            <button
              type="button"
              className="icon-button"
              aria-label={`Remove reserve ${i + 1}`}
              onClick={() => setRows(rows.toSpliced(i, 1))}
            >
              <X />
            </button>
          </div>
        );
      })}
      {rows.length > 0 && (
        <small>At its time, in {timeZone}, a reserve’s unused seats open to all. With none, they never do.</small>
      )}
      <div>
        <button type="button" className="button small" disabled={rows.length >= most} onClick={add}>
          <Plus />
          Add a reserve
        </button>
      </div>
      <input type="hidden" name="reserves" value={JSON.stringify(rows.map(({ reserve }) => reserve))} />
      <input type="hidden" name="timeZone" value={timeZone} />
    </div>
  );
}
