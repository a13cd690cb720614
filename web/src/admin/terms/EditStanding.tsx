import { api, call, type Schemas } from '../../api/client';
import { dateTime } from '../../lib/format';
import { Badge } from '../../ui/Badge';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import { changesIn, type Editable, saveEdit } from '../ui/edit';
import { creditsInput, deviceZone, type Form, instantInput } from '../ui/form';
import { readStanding, useIsArchived } from './queries';

type Standing = Schemas['Standing'];

const fieldsOf = (form: Form) => ({
  hold: form.text('hold'),
  opensAt: form.instant('opensAt'),
  maxCredits: form.number('maxCredits'),
});

function editable(standing: Standing): Editable<Standing, ReturnType<typeof fieldsOf>> {
  const { termId, userId } = standing;
  return {
    opened: standing,
    read: () => readStanding(termId, userId),
    // A PUT replaces all three, so the rest go back as they were just read.
    write: (changes, header, { hold, opensAt, maxCredits }) =>
      call(
        api.PUT('/api/v1/admin/terms/{termId}/students/{userId}', {
          params: { path: { termId, userId }, header },
          body: { hold, opensAt, maxCredits, ...changes },
        }),
      ),
    show: ({ hold, opensAt, maxCredits }) => ({
      hold: ['Hold', hold],
      opensAt: ['Opening time', opensAt && dateTime(opensAt)],
      maxCredits: ['Credit limit', maxCredits],
    }),
  };
}

export function EditStanding({ standing }: { standing: Standing }) {
  const { termId, userId, hold, opensAt, maxCredits } = standing;
  if (useIsArchived()(termId)) return <Badge>Archived</Badge>;
  return (
    <ChangeButton
      label="Edit"
      subject={`${userId} in ${termId}`}
      look="small"
      title={`${userId} in ${termId}`}
      action="Save"
      done="The student’s rules are saved."
      submit={(form, attempt) => saveEdit(editable(standing), changesIn(form, fieldsOf, attempt), attempt)}
    >
      <Field label="Hold" hint="The reason, which the student sees. Clear it to lift the hold.">
        <input name="hold" maxLength={500} defaultValue={hold} />
      </Field>
      <Field label="Opening time" hint={`In ${deviceZone} time. Blank for the term’s.`}>
        <input {...instantInput('opensAt', opensAt)} />
      </Field>
      <Field label="Credit limit" hint="Blank for the term’s.">
        <input name="maxCredits" {...creditsInput} defaultValue={maxCredits} />
      </Field>
    </ChangeButton>
  );
}
