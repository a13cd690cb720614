import { queryOptions } from '@tanstack/react-query';
import { api, call } from '../../api/client';

export const workflowQuery = (workflowId: string, page = 0) =>
  queryOptions({
    queryKey: ['workflow', workflowId, page],
    queryFn: () =>
      call(api.GET('/api/v1/admin/workflows/{workflowId}', { params: { path: { workflowId }, query: { page } } })),
  });
