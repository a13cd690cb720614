import { api, call } from '../../api/client';

export const loadPool = (poolId: string) =>
  call(api.GET('/api/v1/admin/pools/{poolId}', { params: { path: { poolId } } }));
