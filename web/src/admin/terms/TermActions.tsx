import { api, call, type Schemas } from '../../api/client';
import { termName } from '../../enroll/terms';
import { Field } from '../../ui/Field';
import { Notice } from '../../ui/Notice';
import { ChangeButton } from '../ui/ChangeButton';
import { saveEdit } from '../ui/edit';
import { useFollowed } from '../workflows/useFollowed';
import { editableTerm } from './editableTerm';
import { useTerms } from './queries';
import { switchTerm } from './workingTerm';

interface Props {
  term: Schemas['Term'];
}

const noRules = { opensAt: null, closesAt: null, dropDeadline: null, maxCredits: null, offerHours: null };

export function RemoveRules({ term }: Props) {
  return (
    <ChangeButton
      danger
      label="Remove rules"
      look="small"
      title={`Remove the rules of ${termName(term)}?`}
      action="Remove rules"
      done="The term’s rules are removed."
      submit={(_, attempt) => saveEdit(editableTerm(term), noRules, attempt)}
    >
      <p>
        Its window, drop deadline, credit limit and offer hours go, so registration is open from now on. Its courses and
        students’ own rules stay.
      </p>
    </ChangeButton>
  );
}

export function DeleteTerm({ term }: Props) {
  const { termId } = term;
  const submit = async () => {
    await call(api.DELETE('/api/v1/admin/terms/{termId}', { params: { path: { termId } } }));
    switchTerm('', '/admin/terms');
  };
  return (
    <ChangeButton
      danger
      label="Delete"
      title={`Delete ${termName(term)}?`}
      action="Delete term"
      done="The term is deleted."
      submit={submit}
    >
      <p>Its rules, holds and opening times go for good. A term that has courses can only be archived.</p>
    </ChangeButton>
  );
}

export function Archive({ term }: Props) {
  const { termId } = term;
  const { follow } = useFollowed();
  return (
    <ChangeButton
      danger
      label="Archive"
      title={`Archive ${termName(term)}?`}
      action="Archive term"
      done="The archiving has started."
      submit={() =>
        call(api.POST('/api/v1/admin/terms/{termId}/archive', { params: { path: { termId } } })).then(follow)
      }
    >
      <p>The term, its courses and its enrollments become read-only history, and it leaves the catalog.</p>
      <p>Its waitlists end. You can unarchive the term later, but they do not come back.</p>
    </ChangeButton>
  );
}

export function Unarchive({ term }: Props) {
  const { termId } = term;
  const { follow } = useFollowed();
  return (
    <ChangeButton
      label="Unarchive"
      title={`Unarchive ${termName(term)}?`}
      action="Unarchive term"
      done="The unarchiving has started."
      submit={() =>
        call(api.POST('/api/v1/admin/terms/{termId}/unarchive', { params: { path: { termId } } })).then(follow)
      }
    >
      <p>It returns to the catalog and takes changes again, from students too if its window is open.</p>
    </ChangeButton>
  );
}

export function Rollover({ term }: Props) {
  const { termId } = term;
  const { follow } = useFollowed();
  const targets = useTerms().data?.filter((other) => other.termId !== termId && !other.archiveState) ?? [];
  return (
    <ChangeButton
      label="Roll over"
      title={`Roll ${termName(term)} over`}
      action="Copy courses"
      done="The rollover has started."
      submit={(form) =>
        call(
          api.POST('/api/v1/admin/terms/{termId}/rollover', {
            params: { path: { termId } },
            body: { to: form.text('to') },
          }),
        ).then(follow)
      }
    >
      <p>This copies its courses, with their links and pools, into another term. No student is copied.</p>
      {targets.length === 0 && <Notice tone="info">Add the new term first, under Terms.</Notice>}
      <Field label="Into">
        <select name="to" required>
          <option value="">Choose a term</option>
          {targets.map((other) => (
            <option key={other.termId} value={other.termId}>
              {termName(other)}
            </option>
          ))}
        </select>
      </Field>
    </ChangeButton>
  );
}
