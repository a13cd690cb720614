import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { Field } from '../../ui/Field';
import { deviceZone, instantInput, instantOf, seatsInput } from '../ui/form';

type Reserve = Schemas['Reserve'];

const most = 10;

/** Puts the list into the form's `reserves`, as JSON. */
export function ReservesEditor({ initial = [] }: { initial?: Reserve[] }) {
  // The inputs keep what is half typed, so each row has a key that outlasts the removal of another.
  const [rows, setRows] = useState(initial.map((reserve, key) => ({ key, reserve })));
  const add = () =>
    setRows([
      ...rows,
      { key: Math.max(initial.length, ...rows.map(({ key }) => key + 1)), reserve: { tag: '', seats: 0 } },
    ]);
  return (
    <>
      {rows.map(({ key, reserve }, i) => {
        const edit = (change: Partial<Reserve>) => setRows(rows.with(i, { key, reserve: { ...reserve, ...change } }));
        return (
          <div key={key} className="reserve" role="group" aria-label={`Reserve ${i + 1}`}>
            <Field label="Reserved for tag">
              <input
                required
                maxLength={50}
                value={reserve.tag}
                onChange={({ target }) => edit({ tag: target.value })}
              />
            </Field>
            <Field label="Seats">
              <input
                required
                {...seatsInput}
                min={1}
                defaultValue={initial[key]?.seats}
                onChange={({ target }) => edit({ seats: Number(target.value) })}
              />
            </Field>
            <Field label="Until">
              <input
                {...instantInput('until', initial[key]?.until)}
                onChange={({ target }) => edit({ until: instantOf(target.value) })}
              />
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
        <small>At its time, in {deviceZone}, a reserve’s unused seats open to all. With none, they never do.</small>
      )}
      <div>
        <button type="button" className="button small" disabled={rows.length >= most} onClick={add}>
          <Plus />
          Add a reserve
        </button>
      </div>
      <input type="hidden" name="reserves" value={JSON.stringify(rows.map(({ reserve }) => reserve))} />
    </>
  );
}
