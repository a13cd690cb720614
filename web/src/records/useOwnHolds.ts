import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { holdsQuery } from '../api/records';
import { useSession } from '../session/session';

/** The list follows the holds in the session, so it needs no timer of its own. */
export function useOwnHolds() {
  const { userId = '', terms = [] } = useSession().me ?? {};
  const query = holdsQuery(userId);
  return useQuery({
    ...query,
    queryKey: [...query.queryKey, ...terms.flatMap(({ hold }) => hold ?? [])] as typeof query.queryKey,
    placeholderData: keepPreviousData,
  });
}
