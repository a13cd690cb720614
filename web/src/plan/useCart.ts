import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useSession } from '../session/session';
import type { CartItem } from './cart';
import { cartQuery, drafts, editCart, save, useTrouble, withDraft } from './saving';

export type { CartItem } from './cart';

/** The student's plan for a term: their saved cart, with the edits that are still on their way. Anyone else's is empty. */
export function useCart(termId = '') {
  const { me } = useSession();
  const userId = me?.role === 'STUDENT' ? me.userId : '';
  const enabled = Boolean(userId && termId);
  const query = useQuery({ ...cartQuery(userId, termId), enabled });
  const draft = drafts.useValue(userId, termId);
  const trouble = useTrouble(userId, termId);
  // Takes up what a reload or a closed tab cut short.
  useEffect(() => {
    if (drafts.get(userId, termId)) void save(userId, termId);
  }, [userId, termId]);
  const { items, enterDraw = false } = withDraft(query.data?.cart, draft);
  const edit: (change: Parameters<typeof editCart>[2]) => void = (change) => {
    if (enabled) editCart(userId, termId, change);
  };
  return {
    items,
    enterDraw,
    edit: (change: (items: CartItem[]) => CartItem[]) => edit((cart) => ({ ...cart, items: change(cart.items) })),
    setEnterDraw: (enter: boolean) => edit((cart) => ({ ...cart, enterDraw: enter })),
    query,
    saved: !draft,
    /** Set while saving fails. */
    trouble: draft && trouble,
    discard: () => drafts.set(userId, termId),
  };
}

export type Plan = ReturnType<typeof useCart>;
