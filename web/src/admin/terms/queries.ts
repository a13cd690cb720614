import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { useRights } from '../../session/rights';
import { useSession } from '../../session/session';

export const useTerms = () =>
  useQuery({ queryKey: ['terms'], queryFn: () => call(api.GET('/api/v1/admin/terms')), enabled: useRights().view });

/** Tells whether a term refuses changes, as it also does on its way into the archive and out. */
export function useIsArchived() {
  const { me } = useSession();
  const terms = useTerms().data ?? me?.terms;
  return (termId?: string) => terms?.some((term) => term.termId === termId && term.archiveState) ?? false;
}

export const loadStandings = (termId: string, page: number) =>
  call(api.GET('/api/v1/admin/terms/{termId}/students', { params: { path: { termId }, query: { page } } }));

export const readStanding = (termId: string, userId: string) =>
  api.GET('/api/v1/admin/terms/{termId}/students/{userId}', { params: { path: { termId, userId } } });
