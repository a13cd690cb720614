import { useFacets } from '../../api/courses';
import { useUrlState } from '../../lib/url';
import { Choice } from '../../ui/filters';
import { useIsArchived, useTerms } from './queries';

/** Sets `term` in the URL. */
export function TermFilter() {
  const url = useUrlState();
  const isArchived = useIsArchived();
  // A course may name a term that has no rules yet.
  const termIds = new Set([...(useTerms().data ?? []).map(({ termId }) => termId), ...(useFacets().data?.terms ?? [])]);
  return (
    <Choice
      label="Term"
      all="All terms"
      options={[...termIds].sort()}
      name={(termId) => (isArchived(termId) ? `${termId} (archived)` : termId)}
      value={url.get('term')}
      onChange={(term) => url.set({ term })}
    />
  );
}
