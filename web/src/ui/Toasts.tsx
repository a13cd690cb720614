import { createStore } from '../lib/store';

const toasts = createStore<{ id: number; text: string }[]>([]);
let lastId = 0;

export function toast(text: string) {
  const id = ++lastId;
  toasts.update((shown) => [...shown.slice(-2), { id, text }]);
  setTimeout(() => toasts.update((shown) => shown.filter((other) => other.id !== id)), 6000);
}

export function Toasts() {
  return (
    <div className="toasts" role="log" aria-label="Messages">
      {toasts.useValue().map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
