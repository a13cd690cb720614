import { createStore } from '../lib/store';

const purges: ((userId?: string) => void)[] = [];

/** Removes what is stored for anyone but this user, who may share the computer with them. */
export function keepStoredOf(userId?: string) {
  for (const purge of purges) purge(userId);
}

/** A value for each user and term, which outlives a reload and is the same in every tab. */
export function storedByTerm<T>(name: string, onRemovedElsewhere?: (userId: string, termId: string, old: T) => void) {
  const prefix = `registrar.${name}.`;
  const slot = (userId: string, termId: string) => prefix + JSON.stringify([userId, termId]);
  const ownerOf = (key: string) => JSON.parse(key.slice(prefix.length)) as [userId: string, termId: string];
  const readAll = (): ReadonlyMap<string, T> =>
    new Map(
      Object.keys(localStorage)
        .filter((key) => key.startsWith(prefix))
        .map((key) => [key, JSON.parse(localStorage.getItem(key) ?? '{}') as T]),
    );
  const all = createStore(readAll());
  addEventListener('storage', ({ key, oldValue, newValue }) => {
    if (key && !key.startsWith(prefix)) return;
    if (key && oldValue && !newValue) onRemovedElsewhere?.(...ownerOf(key), JSON.parse(oldValue) as T);
    all.update(readAll);
  });
  purges.push((userId) => {
    for (const key of readAll().keys()) if (ownerOf(key)[0] !== userId) localStorage.removeItem(key);
    all.update(readAll);
  });
  return {
    any: () => readAll().size > 0,
    get: (userId: string, termId: string) => readAll().get(slot(userId, termId)),
    set: (userId: string, termId: string, value?: T) => {
      if (value) localStorage.setItem(slot(userId, termId), JSON.stringify(value));
      else localStorage.removeItem(slot(userId, termId));
      all.update(readAll);
    },
    useValue: (userId: string, termId: string) => all.useValue().get(slot(userId, termId)),
  };
}
