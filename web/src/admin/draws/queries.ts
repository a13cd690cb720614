import { queryOptions, useQuery } from '@tanstack/react-query';
import { navigate } from 'wouter/use-browser-location';
import { api, call, type Schemas } from '../../api/client';
import { pathTo } from '../../lib/url';
import { inTerm } from '../terms/workingTerm';

export type Draw = Schemas['Draw'];
export type Term = Schemas['Term'];

export const isOver = ({ state }: Draw) => state === 'DONE' || state === 'CANCELLED';

export const pathOf = ({ termId, drawId }: Pick<Draw, 'termId' | 'drawId'>) =>
  inTerm(pathTo('/admin/draws', drawId), termId);

export const useDraws = (termId: string, { poll = false } = {}) =>
  useQuery({
    queryKey: ['draws', termId],
    queryFn: () => call(api.GET('/api/v1/admin/terms/{termId}/draws', { params: { path: { termId } } })),
    refetchInterval: poll && 5000,
  });

export const drawQuery = (termId: string, drawId: string) =>
  queryOptions({
    queryKey: ['draws', termId, drawId],
    queryFn: () =>
      call(api.GET('/api/v1/admin/terms/{termId}/draws/{drawId}', { params: { path: { termId, drawId } } })),
    // A stored result lists every course, so from then on it is read seldom, and once over, no more.
    refetchInterval: ({ state: { data } }) => (!data || isOver(data) ? false : data.totals ? 10_000 : 1500),
    staleTime: ({ state: { data } }) => (data && isOver(data) ? Infinity : 0),
  });

/** Starts a draw or a rehearsal, and turns to its page, which may compare it with another. */
export async function start(termId: string, body: Schemas['DrawRequest'], against?: Draw) {
  const { workflowId: drawId } = await call(
    api.POST('/api/v1/admin/terms/{termId}/draws', { params: { path: { termId } }, body }),
  );
  navigate(pathOf({ termId, drawId }) + (against ? `&against=${encodeURIComponent(against.drawId)}` : ''));
}
