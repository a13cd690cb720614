import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api, call, type Schemas } from '../../api/client';
import { refresh } from '../../api/queryClient';
import { count } from '../../lib/format';
import { useSession } from '../../session/session';
import { Field } from '../../ui/Field';
import { Notice } from '../../ui/Notice';
import { When } from '../terms/zones';
import { ChangeButton } from '../ui/ChangeButton';
import { FieldError, type Form } from '../ui/form';
import { workflowQuery } from '../workflows/queries';
import { useFollowed } from '../workflows/useFollowed';
import { type ResultProps, WorkflowProgress } from '../workflows/WorkflowProgress';

export function EraseUser({ user: { userId, username, role, erasedAt } }: { user: Schemas['User'] }) {
  const { follow } = useFollowed();
  const { me } = useSession();
  if (me?.userId === userId) return null;
  const submit = async (form: Form) => {
    if (form.text('userId') !== userId) throw new FieldError('userId', `must be typed exactly: ${userId}`);
    const body = { releaseSeats: form.text('releaseSeats') !== '' };
    return follow(await call(api.POST('/api/v1/admin/users/{userId}/erase', { params: { path: { userId } }, body })));
  };
  return (
    <ChangeButton
      danger
      label={erasedAt ? 'Erase again' : 'Erase'}
      title={erasedAt ? `Erase ${userId} again?` : `Erase ${username}?`}
      action="Erase for good"
      done="The erasure has started."
      submit={submit}
    >
      <p>
        They can never sign in again, and their waits end. This can’t be undone, so export their data first if they want
        it.
      </p>
      <p>
        <strong>What goes:</strong> their name and email, here and in the audit trail, courses and other people’s
        records; their holds, permits, carts, refusals, notifications and mail; and the reasons that staff gave about
        them.
      </p>
      <p>
        <strong>What stays:</strong> their id, with its role, tags, enrollments, grades and audit entries, and so every
        count. Kafka and backups keep the name until their own retention ends.
      </p>
      {role === 'STUDENT' && (
        <label className="check">
          <input type="checkbox" name="releaseSeats" />
          Also give up their seats in terms that are not over
        </label>
      )}
      <Field label="Their id" hint={`Type ${userId} to confirm.`}>
        <input name="userId" required autoComplete="off" spellCheck={false} />
      </Field>
    </ChangeButton>
  );
}

/** An erasure that this page has started, or the fact of an earlier one. */
export function Erasure({ user: { erasedAt } }: { user: Schemas['User'] }) {
  const { workflowId } = useFollowed();
  const status = useQuery({ ...workflowQuery(workflowId), enabled: workflowId !== '' }).data?.status;
  // Every panel of the page has changed by the end.
  useEffect(() => {
    if (status === 'COMPLETED') void refresh();
  }, [status]);
  return (
    <>
      {erasedAt && (
        <Notice tone="warn" title="This user is erased">
          Since <When at={erasedAt} />. Their record stays under their id, and they can’t be restored.
        </Notice>
      )}
      {workflowId && <WorkflowProgress key={workflowId} title="Erasure" workflowId={workflowId} Result={Result} />}
    </>
  );
}

function Result({ result }: ResultProps) {
  const { seatsKept } = result as { seatsKept: number };
  return (
    <p className="panel-body">
      Their name and email are gone.{' '}
      {seatsKept > 0 && `They still hold ${count(seatsKept, 'seat')}, which erasing them again can give up.`}
    </p>
  );
}
