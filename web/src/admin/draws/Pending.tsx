import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { statusOf } from '../../api/error';
import { termName } from '../../enroll/terms';
import { Notice } from '../../ui/Notice';
import { ChangeButton } from '../ui/ChangeButton';
import { dateTimeIn } from '../ui/time';
import { workflowQuery } from '../workflows/queries';
import { WorkflowProgress } from '../workflows/WorkflowProgress';
import { OpensEarly } from './OpensEarly';
import type { Draw, Term } from './queries';

/** A draw or a rehearsal that is not over: its wait or its progress, and what can be done about it. */
export function Pending({ term, draw }: { term: Term; draw: Draw }) {
  const { termId, drawId, state, rehearse, at } = draw;
  const params = { path: { termId, drawId } };
  const workflow = useQuery({ ...workflowQuery(drawId), refetchInterval: 5000 });
  const missing = statusOf(workflow.error) === 404;
  const stopped = missing || ['TERMINATED', 'FAILED', 'TIMED_OUT'].includes(workflow.data?.status ?? '');
  const waiting = state === 'SCHEDULED' && !rehearse;
  const resume = (
    <ChangeButton
      label="Resume"
      look="small"
      title={`Resume the ${rehearse ? 'rehearsal' : 'draw'}?`}
      action="Resume it"
      done="Its workflow has started again."
      submit={() => call(api.POST('/api/v1/admin/terms/{termId}/draws/{drawId}/resume', { params }))}
    >
      <p>It goes on from where it stopped, and serves nobody twice. If its time has come, it runs at once.</p>
    </ChangeButton>
  );
  const cancel = (
    <ChangeButton
      danger
      label="Cancel draw"
      look="small"
      title={`Cancel the draw of ${termName(term)}?`}
      action="Cancel draw"
      keep="Keep it"
      done="The draw is cancelled."
      submit={() => call(api.DELETE('/api/v1/admin/terms/{termId}/draws/{drawId}', { params }))}
    >
      <p>It gives no seat. The carts stay entered, so another draw would take them.</p>
    </ChangeButton>
  );
  return (
    <>
      {stopped && (
        <Notice tone="bad" title="Its workflow has stopped" aside={resume}>
          {state === 'RUNNING'
            ? 'The term gives no seat until an admin resumes the draw.'
            : 'It will not run until an admin resumes it.'}
        </Notice>
      )}
      {waiting && (
        <>
          <Notice tone="info" title={`The draw is set for ${dateTimeIn(term.timeZone, at)}`} aside={cancel}>
            It takes the carts that are entered by then, and can be cancelled until it begins.
          </Notice>
          <OpensEarly term={term} at={at} />
        </>
      )}
      {!waiting && !missing && <WorkflowProgress title="Progress" workflowId={drawId} />}
    </>
  );
}
