import { api, call, type Schemas } from '../../api/client';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import { creditsInput, deviceZone, type Form, instantInput } from '../ui/form';

export function EditStanding({
  standing: { termId, userId, hold, opensAt, maxCredits },
}: {
  standing: Schemas['Standing'];
}) {
  const submit = (form: Form) =>
    call(
      api.PUT('/api/v1/admin/terms/{termId}/students/{userId}', {
        params: { path: { termId, userId } },
        body: { hold: form.text('hold'), opensAt: form.instant('opensAt'), maxCredits: form.number('maxCredits') },
      }),
    );
  return (
    <ChangeButton
      label="Edit"
      subject={`${userId} in ${termId}`}
      look="small"
      title={`${userId} in ${termId}`}
      action="Save"
      done="The student’s rules are saved."
      submit={submit}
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
