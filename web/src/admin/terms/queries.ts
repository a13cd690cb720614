import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';

export const useTerms = () => useQuery({ queryKey: ['terms'], queryFn: () => call(api.GET('/api/v1/admin/terms')) });

/** Tells whether a term refuses changes, as it also does on its way into the archive and out. */
export function useIsArchived() {
  const terms = useTerms().data;
  return (termId?: string) => terms?.some((term) => term.termId === termId && term.archiveState) ?? false;
}

export const loadStandings = (termId: string, page: number) =>
  call(api.GET('/api/v1/admin/terms/{termId}/students', { params: { path: { termId }, query: { page } } }));

export const readStanding = (termId: string, userId: string) =>
  api.GET('/api/v1/admin/terms/{termId}/students/{userId}', { params: { path: { termId, userId } } });
