import { createStore } from '../lib/store';

/** A value for each user and term, which outlives a reload and is the same in every tab. */
export function storedByTerm<T>(name: string, onRemovedElsewhere?: (userId: string, termId: string, old: T) => void) {
  const prefix = `registrar.${name}.`;
  const slot = (userId: string, termId: string) => prefix + JSON.stringify([userId, termId]);
  const readAll = (): ReadonlyMap<string, T> =>
    new Map(
      Object.keys(localStorage)
        .filter((key) => key.startsWith(prefix))
        .map((key) => [key, JSON.parse(localStorage.getItem(key) ?? '{}') as T]),
    );
  const all = createStore(readAll());
  addEventListener('storage', ({ key, oldValue, newValue }) => {
    if (key && !key.startsWith(prefix)) return;
    if (key && oldValue && !newValue)
      onRemovedElsewhere?.(...(JSON.parse(key.slice(prefix.length)) as [string, string]), JSON.parse(oldValue) as T);
    all.update(readAll);
  });
  return {
    get: (userId: string, termId: string) => readAll().get(slot(userId, termId)),
    set: (userId: string, termId: string, value?: T) => {
      if (value) localStorage.setItem(slot(userId, termId), JSON.stringify(value));
      else localStorage.removeItem(slot(userId, termId));
      all.update(readAll);
    },
    useValue: (userId: string, termId: string) => all.useValue().get(slot(userId, termId)),
  };
}
