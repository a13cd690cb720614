import { api, call, type Schemas } from '../../api/client';
import { Badge } from '../../ui/Badge';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import { changesIn, type Editable, saveEdit } from '../ui/edit';
import { creditsInput, type Form, instantInput } from '../ui/form';
import { dateTimeIn } from '../ui/time';
import { readStanding, useIsArchived, useTermName } from './queries';
import { useZones } from './zones';

type Standing = Schemas['Standing'];

const fieldsOf = (form: Form) => ({
  hold: form.text('hold'),
  opensAt: form.instant('opensAt'),
  maxCredits: form.number('maxCredits'),
});

function editable(standing: Standing, timeZone: string): Editable<Standing, ReturnType<typeof fieldsOf>> {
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
      opensAt: ['Opening time', opensAt && dateTimeIn(timeZone, opensAt)],
      maxCredits: ['Credit limit', maxCredits],
    }),
  };
}

export function EditStanding({ standing }: { standing: Standing }) {
  const { termId, userId, hold, opensAt, maxCredits } = standing;
  const timeZone = useZones()(termId);
  const subject = `${userId} in ${useTermName()(termId)}`;
  if (useIsArchived()(termId)) return <Badge>Archived</Badge>;
  return (
    <ChangeButton
      label="Edit"
      subject={subject}
      look="small"
      title={`Rules of ${subject}`}
      action="Save"
      done="The student’s rules are saved."
      submit={(form, attempt) => saveEdit(editable(standing, timeZone), changesIn(form, fieldsOf, attempt), attempt)}
    >
      <input type="hidden" name="timeZone" value={timeZone} />
      <Field label="Hold" hint="The reason, which the student sees. Clear it to lift the hold.">
        <input name="hold" maxLength={500} defaultValue={hold} />
      </Field>
      <Field label="Opening time" hint={`In ${timeZone}. Blank for the term’s.`}>
        <input {...instantInput('opensAt', timeZone, opensAt)} />
      </Field>
      <Field label="Credit limit" hint="Blank for the term’s.">
        <input name="maxCredits" {...creditsInput} defaultValue={maxCredits} />
      </Field>
    </ChangeButton>
  );
}
