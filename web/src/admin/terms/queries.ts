import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';

export const useTerms = () => useQuery({ queryKey: ['terms'], queryFn: () => call(api.GET('/api/v1/admin/terms')) });

export const loadStandings = (termId: string, page: number) =>
  call(api.GET('/api/v1/admin/terms/{termId}/students', { params: { path: { termId }, query: { page } } }));

export const readStanding = (termId: string, userId: string) =>
  api.GET('/api/v1/admin/terms/{termId}/students/{userId}', { params: { path: { termId, userId } } });
