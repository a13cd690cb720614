import { useQuery } from '@tanstack/react-query';
import { api, call, type Schemas } from '../../api/client';

export const useTerms = () => useQuery({ queryKey: ['terms'], queryFn: () => call(api.GET('/api/v1/admin/terms')) });

export const loadStandings = (termId: string, page: number, size?: number) =>
  call(api.GET('/api/v1/admin/terms/{termId}/students', { params: { path: { termId }, query: { page, size } } }));

/** One student's standing, by bisecting the term's list, which is in order of id. */
export async function findStanding(termId: string, userId: string): Promise<Schemas['Standing']> {
  const size = 200;
  for (let low = 0, high = 0, page = 0; low <= high; page = (low + high) >> 1) {
    const { content, totalElements } = await loadStandings(termId, page, size);
    const found = content.find((standing) => standing.userId === userId);
    if (found) return found;
    if (page === 0) high = Math.ceil(totalElements / size) - 1;
    if (content[0] && content[0].userId < userId) low = page + 1;
    else high = page - 1;
  }
  return { termId, userId };
}
