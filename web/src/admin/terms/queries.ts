import { useQuery } from '@tanstack/react-query';
import { api, call, type Schemas } from '../../api/client';
import { termName } from '../../enroll/terms';
import { useRights } from '../../session/rights';
import { useSession } from '../../session/session';

export const useTerms = () =>
  useQuery({ queryKey: ['terms'], queryFn: () => call(api.GET('/api/v1/admin/terms')), enabled: useRights().view });

type Term = Schemas['Term'];

/** The terms, for their names, dates and zones. Staff who can't read the office's list have them in their profile. */
export function useKnownTerms(): Term[] {
  const { me } = useSession();
  return useTerms().data ?? me?.terms ?? [];
}

/** The current term that starts last, or an archived one if there is no other. */
export function latestOf(terms: Term[]) {
  const byStart = terms.toSorted((a, b) => (a.startsOn ?? '').localeCompare(b.startsOn ?? ''));
  return byStart.findLast((term) => !term.archiveState) ?? byStart.at(-1);
}

export function useTermName() {
  const terms = useKnownTerms();
  return (termId: string) => termName(terms.find((term) => term.termId === termId) ?? { termId });
}

export const TermName = ({ termId }: { termId: string }) => useTermName()(termId);

/** Tells whether a term refuses changes, as it also does on its way into the archive and out. */
export function useIsArchived() {
  const terms = useKnownTerms();
  return (termId?: string) => terms.some((term) => term.termId === termId && term.archiveState);
}

export const loadStandings = (termId: string, page: number) =>
  call(api.GET('/api/v1/admin/terms/{termId}/students', { params: { path: { termId }, query: { page } } }));

export const readStanding = (termId: string, userId: string) =>
  api.GET('/api/v1/admin/terms/{termId}/students/{userId}', { params: { path: { termId, userId } } });
