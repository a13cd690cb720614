import { useEffect } from 'react';
import { navigate, usePathname } from 'wouter/use-browser-location';
import { createStore } from '../../lib/store';
import { useUrlState } from '../../lib/url';

// It carries the term over a link that names none.
const remembered = createStore('');

/** The term that staff are working on, or '' for all. */
export function useWorkingTerm() {
  const last = remembered.useValue();
  return useUrlState().get('term') || last;
}

export function inTerm(path: string, termId: string, others: Record<string, string> = {}) {
  const search = new URLSearchParams({ ...others, ...(termId && { term: termId }) }).toString();
  return search ? `${path}?${search}` : path;
}

function writeTerm(termId: string, keepPage: boolean) {
  const params = new URLSearchParams(location.search);
  params.delete('term');
  if (!keepPage) params.delete('page');
  navigate(inTerm(location.pathname, termId, Object.fromEntries(params)), { replace: true });
}

/** Switches the term, on this page or on the way to another. */
export function switchTerm(termId: string, path?: string) {
  remembered.update(() => termId);
  if (path) navigate(inTerm(path, termId));
  else writeTerm(termId, false);
}

/** Keeps the working term in the address of every page. A page that is `about` one term makes that the working one. */
export function useTermInAddress(about?: string) {
  const path = usePathname();
  const named = useUrlState().get('term');
  useEffect(() => {
    const termId = about ?? (named || remembered.get());
    remembered.update(() => termId);
    if (termId !== named) writeTerm(termId, true);
  }, [path, named, about]);
}
