import { queryOptions } from '@tanstack/react-query';
import { api, callTagged } from '../api/client';
import { isTransient, retryDelayMs, statusOf } from '../api/error';
import { queryClient, refresh } from '../api/queryClient';
import { createStore } from '../lib/store';
import { shownUser } from '../session/session';
import { type Cart, merge, same, tidy } from './cart';
import { storedByTerm } from './stored';

/** Edits that the server does not have yet. */
interface Draft {
  /** The saved cart that they were made to. */
  base: Cart;
  mine: Cart;
  /** What was last sent, which may have been saved without an answer. */
  sent?: Cart;
}

const empty = tidy({ items: [] });

async function load(userId: string, termId: string) {
  const { row, etag } = await callTagged(
    api.GET('/api/v1/users/{userId}/carts/{termId}', {
      params: { path: { userId, termId } },
      signal: AbortSignal.timeout(15_000),
    }),
  );
  return { cart: tidy(row), etag };
}

export const cartQuery = (userId: string, termId: string) =>
  queryOptions({
    queryKey: ['cart', userId, termId],
    queryFn: () => load(userId, termId),
    // Each button on a page would otherwise read it. Coming back to the window shows what another device saved.
    staleTime: 60_000,
    refetchOnWindowFocus: 'always',
  });

export const drafts = storedByTerm<Draft>('draft', (userId, termId, { mine }) => {
  // Another tab saved it. Showing that at once keeps the plan from jumping back until it is read.
  queryClient.setQueryData(cartQuery(userId, termId).queryKey, (old) => old && { ...old, cart: mine });
  void refresh('cart');
});

/** The saved cart with the edits on top. */
export function withDraft(saved?: Cart, draft?: Draft): Cart {
  if (!draft) return saved ?? empty;
  if (!saved) return draft.mine;
  return merge(same(saved, draft.sent) ? saved : draft.base, draft.mine, saved);
}

/** Shows a change at once, and saves it as soon as it can. `lastSeen` stands in for a cart that this page has not read. */
export function editCart(userId: string, termId: string, change: (cart: Cart) => Cart, lastSeen?: Cart) {
  const draft = drafts.get(userId, termId);
  const saved = queryClient.getQueryData(cartQuery(userId, termId).queryKey)?.cart ?? (draft ? undefined : lastSeen);
  const shown = withDraft(saved, draft);
  const mine = tidy(change(shown));
  if (same(mine, shown)) return;
  drafts.set(userId, termId, { base: saved ?? draft?.base ?? empty, mine, sent: draft?.sent });
  void save(userId, termId);
}

interface Trouble {
  /** The server's sentence, if trying again would not help. */
  refusal?: string;
}

const troubles = createStore<Readonly<Record<string, Trouble | undefined>>>({});
const keyOf = (userId: string, termId: string) => JSON.stringify([userId, termId]);

export const useTrouble = (userId: string, termId: string) => troubles.useValue()[keyOf(userId, termId)];

const saving = new Set<string>();

/** Sends the draft until there is none left, or the server refuses it. */
export async function save(userId: string, termId: string) {
  const key = keyOf(userId, termId);
  if (saving.has(key)) return;
  saving.add(key);
  const report = (trouble?: Trouble) => troubles.update((old) => ({ ...old, [key]: trouble }));
  report();
  let failures = 0;
  while (shownUser() === userId && drafts.get(userId, termId)) {
    try {
      await send(userId, termId, failures > 0);
      failures = 0;
      report();
    } catch (error) {
      const status = statusOf(error) ?? 0;
      // Another device saved first: the next round reads its cart, and merges.
      if (status === 412 && failures++ === 0) continue;
      if (status !== 412 && status < 500 && !isTransient(error)) {
        const draft = drafts.get(userId, termId);
        // An edit that was made meanwhile may be the cure.
        if (status === 400 && draft?.sent && !same(draft.sent, draft.mine) && failures++ === 0) continue;
        report({ refusal: error instanceof Error ? error.message : '' });
        break;
      }
      report({});
      await pause(retryDelayMs(failures++, error));
    }
  }
  saving.delete(key);
}

async function send(userId: string, termId: string, readFirst: boolean) {
  const { queryKey } = cartQuery(userId, termId);
  const saved = (readFirst ? undefined : queryClient.getQueryData(queryKey)) ?? (await load(userId, termId));
  const draft = drafts.get(userId, termId);
  if (!draft) return;
  const body = withDraft(saved.cart, draft);
  queryClient.setQueryData(queryKey, saved);
  drafts.set(userId, termId, { base: saved.cart, mine: body, sent: body });
  const { row, etag } = await callTagged(
    api.PUT('/api/v1/users/{userId}/carts/{termId}', {
      params: { path: { userId, termId }, header: { 'If-Match': saved.etag } },
      body,
      signal: AbortSignal.timeout(15_000),
    }),
  );
  // A read that began before the write would bring the old cart back.
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, { cart: tidy(row), etag });
  const mine = drafts.get(userId, termId)?.mine ?? body;
  drafts.set(userId, termId, same(mine, body) ? undefined : { base: body, mine });
}

/** Waits, but not past the return of the connection. */
function pause(ms: number) {
  return new Promise<void>((resolve) => {
    const end = () => {
      clearTimeout(timer);
      removeEventListener('online', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    addEventListener('online', end);
  });
}
