import { useEffect } from 'react';
import type { Schemas } from '../api/client';
import { useFacets } from '../api/courses';
import { createStore } from '../lib/store';
import { useUrlState } from '../lib/url';
import { useSession } from '../session/session';

type Term = Pick<Schemas['Term'], 'termId' | 'name' | 'opensAt' | 'closesAt' | 'endsOn'>;

const storageKey = 'registrar.term';
const lastChosen = createStore(localStorage.getItem(storageKey));

function remember(termId: string) {
  localStorage.setItem(storageKey, termId);
  lastChosen.update(() => termId);
}

/** The term that is open, or else opens next, or else has no times, or else closed last. */
function likeliest(terms: Term[], now: number) {
  const rank = ({ opensAt, closesAt, endsOn }: Term): [group: number, order: number] => {
    const [opens, end] = [opensAt ? Date.parse(opensAt) : 0, closesAt ?? endsOn];
    if (end && Date.parse(end) < now) return [3, -Date.parse(end)];
    if (opens > now) return [1, opens];
    return [opensAt || closesAt ? 0 : 2, -opens];
  };
  return terms.toSorted((a, b) => rank(a)[0] - rank(b)[0] || rank(a)[1] - rank(b)[1])[0];
}

/** The term in the address, else the last one chosen, else the likeliest. */
export function useTerm() {
  const { me } = useSession();
  const url = useUrlState();
  const facets = useFacets();
  const setUp: Term[] = me?.terms.filter(({ archiveState }) => !archiveState) ?? facets.data?.termDetails ?? [];
  // A course may name a term that was never set up.
  const named = facets.data?.terms.filter((id) => !setUp.some(({ termId }) => termId === id)) ?? [];
  const known: Term[] = [...setUp, ...named.map((termId) => ({ termId }))];
  const last = lastChosen.useValue();
  const usual =
    known.find(({ termId }) => termId === last) ??
    likeliest(known, me ? Date.parse(me.serverTime) : facets.dataUpdatedAt);
  // Following a link to a term chooses it, or the next tab would show another.
  const linked = known.find(({ termId }) => termId === url.get('term'))?.termId;
  useEffect(() => {
    if (linked) remember(linked);
  }, [linked]);
  return {
    termId: url.get('term') || usual?.termId,
    terms: known.map(({ termId, name }) => ({ termId, name: name || termId })),
    setTerm: (termId: string) => {
      remember(termId);
      url.set({ term: termId });
    },
  };
}
