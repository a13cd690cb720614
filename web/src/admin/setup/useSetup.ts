import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { useRights } from '../../session/rights';
import { latestOf, useTerms } from '../terms/queries';

/** How far a term, or else the latest, is from open. Undefined while it is read, and when nothing is left to do. */
export function useSetup(wanted: string) {
  const { edit } = useRights();
  const terms = useTerms().data;
  const term = wanted ? terms?.find((t) => t.termId === wanted) : latestOf(terms?.filter((t) => !t.archiveState) ?? []);
  const termId = term?.termId ?? wanted;
  const { data: found, dataUpdatedAt: now } = useQuery({
    queryKey: ['setup', termId],
    queryFn: () => call(api.GET('/api/v1/admin/setup', { params: { query: { termId } } })),
    enabled: edit && terms !== undefined && !term?.archiveState,
  });
  if (!found || term?.archiveState) return undefined;
  const done = {
    term: Boolean(term?.startsOn && term.endsOn),
    sections: found.courses > 0,
    students: found.students > 0,
    opening: Boolean(term?.opensAt),
  };
  const over = [term?.closesAt, term?.endsOn].some((end) => end && Date.parse(end) < now);
  return over || Object.values(done).every(Boolean) ? undefined : { termId, term, found, done };
}
