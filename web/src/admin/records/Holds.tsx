import { useQuery } from '@tanstack/react-query';
import { api, call, type Hold } from '../../api/client';
import { holdsQuery } from '../../api/records';
import { termName } from '../../enroll/terms';
import { useRights } from '../../session/rights';
import { useSession } from '../../session/session';
import { Field } from '../../ui/Field';
import { Loaded } from '../../ui/Loaded';
import { TermName, useIsArchived } from '../terms/queries';
import { useZones } from '../terms/zones';
import { ChangeButton } from '../ui/ChangeButton';
import type { Form } from '../ui/form';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { ReasonField } from '../ui/ReasonField';
import { Table } from '../ui/Table';
import { dateTimeIn } from '../ui/time';

const advising = 'advising';

export function Holds({ userId, active }: { userId: string; active: boolean }) {
  const zoneOf = useZones();
  return (
    <Panel title="Holds" actions={active && <PlaceHold userId={userId} />}>
      <Loaded query={useQuery(holdsQuery(userId))}>
        {(list) => (
          <Table
            label="Holds"
            rows={list}
            rowKey={(h) => h.id}
            empty={<Nothing>No holds.</Nothing>}
            columns={[
              {
                name: 'Reason',
                kind: 'title',
                cell: (h) => (
                  <div className="named">
                    <strong className="hold">{h.reason}</strong>
                    <small>
                      {[h.placedBy, h.placedAt && dateTimeIn(zoneOf(h.termId), h.placedAt)].filter(Boolean).join(' · ')}
                    </small>
                  </div>
                ),
              },
              { name: 'Source', cell: (h) => h.source },
              { name: 'Term', cell: (h) => (h.termId ? <TermName termId={h.termId} /> : 'Every term') },
              { name: 'Blocks', cell: (h) => (h.blocksDrops ? 'Adds and drops' : 'Adds') },
              { name: 'Actions', kind: 'actions', cell: (h) => <LiftHold hold={h} /> },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function PlaceHold({ userId }: { userId: string }) {
  const { edit } = useRights();
  const terms = useSession().me?.terms.filter(({ archiveState }) => !archiveState);
  const submit = (form: Form) =>
    call(
      api.POST('/api/v1/admin/users/{userId}/holds', {
        params: { path: { userId } },
        body: {
          source: form.text('source'),
          reason: form.text('reason'),
          termId: form.text('termId') || undefined,
          blocksDrops: form.text('blocksDrops') !== '',
        },
      }),
    );
  return (
    <ChangeButton
      right="advise"
      label="Place a hold"
      look="small"
      title={`Place a hold on ${userId}`}
      action="Place hold"
      done="The hold is placed."
      submit={submit}
    >
      <p>Until it is lifted, the student can’t add a course, swap, join a waitlist or be promoted.</p>
      <ReasonField hint="The student sees it." />
      <Field
        label="Source"
        hint={edit ? `The office, such as bursar. Advisers can lift those from ${advising}.` : undefined}
      >
        <input name="source" required maxLength={50} readOnly={!edit} defaultValue={edit ? '' : advising} />
      </Field>
      <Field label="Term">
        <select name="termId">
          <option value="">Every term</option>
          {terms?.map((term) => (
            <option key={term.termId} value={term.termId}>
              {termName(term)}
            </option>
          ))}
        </select>
      </Field>
      <label className="check">
        <input type="checkbox" name="blocksDrops" />
        Block drops too
      </label>
    </ChangeButton>
  );
}

function LiftHold({ hold: { id, userId, source, reason, termId } }: { hold: Hold }) {
  const { me } = useSession();
  const frozen = useIsArchived()(termId) && source === 'standing';
  if (me?.userId === userId || frozen) return null;
  const submit = (form: Form) =>
    call(
      api.DELETE('/api/v1/admin/users/{userId}/holds/{id}', {
        params: { path: { userId, id }, query: { reason: form.text('reason') } },
      }),
    );
  return (
    <ChangeButton
      right={source === advising ? 'advise' : 'edit'}
      label="Lift"
      subject={reason}
      look="small"
      title={`Lift this hold on ${userId}?`}
      action="Lift hold"
      done="The hold is lifted."
      submit={submit}
    >
      <p>
        “{reason}”, from {source}. The student’s other holds stay.
      </p>
      <ReasonField optional />
    </ChangeButton>
  );
}
