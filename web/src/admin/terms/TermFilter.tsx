import { useFacets } from '../../api/courses';
import { useUrlState } from '../../lib/url';
import { Choice } from '../../ui/filters';
import { useIsArchived, useTerms } from './queries';

/** Sets `term` in the URL. */
export function TermFilter({ all = 'All terms' }: { all?: string }) {
  const url = useUrlState();
  const isArchived = useIsArchived();
  const { terms = [], archivedTerms = [] } = useFacets().data ?? {};
  // A course may name a term that has no rules yet.
  const termIds = new Set([...(useTerms().data ?? []).map(({ termId }) => termId), ...terms, ...archivedTerms]);
  return (
    <Choice
      label="Term"
      all={all}
      options={[...termIds].sort()}
      name={(termId) => (isArchived(termId) ? `${termId} (archived)` : termId)}
      value={url.get('term')}
      onChange={(term) => url.set({ term })}
    />
  );
}
