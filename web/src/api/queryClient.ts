import { QueryCache, QueryClient, timeoutManager } from '@tanstack/react-query';
import { api } from './client';
import { isTransient, retryDelayMs, statusOf } from './error';
import { isIdle, isStillBusy, noteAnswer, pacedTimers, quietMs } from './pace';

timeoutManager.setTimeoutProvider(pacedTimers);
api.use({ onResponse: ({ response }) => noteAnswer(response) });

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error) {
      if (statusOf(error) === 401) void refresh('me');
    },
  }),
  defaultOptions: {
    queries: {
      networkMode: 'always',
      staleTime: 2000,
      refetchOnWindowFocus: () => !quietMs(),
      refetchOnReconnect: ({ state }) => state.status === 'error' || (!isIdle() && !quietMs()),
      retry: (failures, error) => failures < 2 && isTransient(error) && !isStillBusy(),
      retryDelay: retryDelayMs,
    },
    mutations: { networkMode: 'always' },
  },
});

/** Reads again whatever is on screen under these keys, or everything. */
export async function refresh(...keys: string[]) {
  const filter = {
    predicate: ({ queryKey }: { queryKey: readonly unknown[] }) =>
      keys.length === 0 || keys.includes(String(queryKey[0])),
  };
  // A first read that is under way would otherwise be kept, though it began before the change.
  await queryClient.cancelQueries(filter);
  await queryClient.invalidateQueries(filter);
}
