import { useState } from 'react';
import { hour, weekdays, words } from '../lib/format';
import { Field } from '../ui/Field';
import { Check } from '../ui/filters';
import type { Wishes } from './cost';

const storageKey = 'registrar.wishes';
const starts = ['09:00', '10:00', '11:00', '12:00'];
const days = ['ANY', ...weekdays.slice(0, 5)] as const;

const wishesOf = (saved: URLSearchParams): Wishes => ({
  from: starts.find((one) => one === saved.get('from')),
  freeDay: days.find((one) => one === saved.get('freeDay')),
  fewGaps: saved.get('fewGaps') !== 'false',
});

/** The wishes, which this browser remembers. */
export function useWishes() {
  const [wishes, setWishes] = useState(() => wishesOf(new URLSearchParams(localStorage.getItem(storageKey) ?? '')));
  const change = (next: Wishes) => {
    const pairs = Object.entries(next).map(([name, value]) => [name, String(value)]);
    setWishes(next);
    localStorage.setItem(storageKey, new URLSearchParams(pairs).toString());
  };
  return [wishes, change] as const;
}

export function WishFields({ wishes, onChange }: { wishes: Wishes; onChange: (wishes: Wishes) => void }) {
  return (
    <>
      <Field label="First class">
        <select
          value={wishes.from ?? ''}
          onChange={({ target }) => onChange({ ...wishes, from: target.value || undefined })}
        >
          <option value="">Any time</option>
          {starts.map((start) => (
            <option key={start} value={start}>
              From {hour(parseInt(start))}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Free day">
        <select
          value={wishes.freeDay ?? ''}
          onChange={({ target }) => onChange({ ...wishes, freeDay: days.find((day) => day === target.value) })}
        >
          <option value="">No wish</option>
          {days.map((day) => (
            <option key={day} value={day}>
              {day === 'ANY' ? 'Any day' : words(day)}
            </option>
          ))}
        </select>
      </Field>
      <Check
        label="Few gaps"
        value={wishes.fewGaps ?? false}
        onChange={(fewGaps) => onChange({ ...wishes, fewGaps })}
      />
    </>
  );
}
