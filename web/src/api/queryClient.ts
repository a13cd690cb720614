import { QueryCache, QueryClient } from '@tanstack/react-query';
import { isTransient, retryDelayMs, statusOf } from './error';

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
      retry: (failures, error) => failures < 2 && isTransient(error),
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
