import type { Schemas } from '../../api/client';
import { useUrlState } from '../../lib/url';

/** The workflow that a page has started. It is kept in the URL, so that a reload goes on showing it. */
export function useFollowed() {
  const url = useUrlState();
  return {
    workflowId: url.get('workflow'),
    follow: <Started extends Pick<Schemas['StartedWorkflow'], 'workflowId'>>(started: Started) => {
      url.set({ workflow: started.workflowId });
      return started;
    },
  };
}
