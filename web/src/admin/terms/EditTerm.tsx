import { api, call, type Schemas } from '../../api/client';
import { problemOf } from '../../api/error';
import { termName } from '../../enroll/terms';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import { changesIn, saveEdit } from '../ui/edit';
import { creditsInput, FieldError, type Form, instantInput, offerHoursInput } from '../ui/form';
import { editableTerm } from './editableTerm';
import { switchTerm } from './workingTerm';
import { useZones } from './zones';

const fieldsOf = (form: Form) => ({
  name: form.text('name'),
  startsOn: form.text('startsOn') || undefined,
  endsOn: form.text('endsOn') || undefined,
  opensAt: form.instant('opensAt'),
  closesAt: form.instant('closesAt'),
  dropDeadline: form.instant('dropDeadline'),
  maxCredits: form.number('maxCredits'),
  offerHours: form.number('offerHours'),
  timeZone: form.text('timeZone'),
});

async function add(form: Form) {
  const termId = form.text('termId');
  // This is the tag of a term that was never set.
  const params = { path: { termId }, header: { 'If-Match': '"0"' } };
  try {
    const added = await call(api.PUT('/api/v1/admin/terms/{termId}', { params, body: fieldsOf(form) }));
    switchTerm(termId);
    return added;
  } catch (error) {
    if (problemOf(error)?.code !== 'EDITED_MEANWHILE') throw error;
    throw new FieldError('termId', 'names a term that exists already; edit that one instead');
  }
}

interface Props {
  term?: Schemas['Term'];
  /** The id to suggest for a new term. */
  newId?: string;
  label?: string;
  look?: string;
}

/** Edits a term, or adds one, which becomes the working term. */
export function EditTerm({ term, newId, label, look }: Props) {
  const zone = useZones()(term?.termId);
  const timeZone = term?.timeZone ?? zone;
  return (
    <ChangeButton
      wide
      label={label ?? (term ? 'Edit' : 'Add term')}
      subject={term && !label ? termName(term) : undefined}
      look={look}
      title={term ? `Edit ${termName(term)}` : 'Add a term'}
      action="Save term"
      done="The term is saved."
      submit={term ? (form, attempt) => saveEdit(editableTerm(term), changesIn(form, fieldsOf, attempt), attempt) : add}
    >
      <p>Times are in the campus time zone, wherever you are. A blank field sets no rule.</p>
      {!term && (
        <Field label="Term id">
          <input name="termId" required maxLength={50} placeholder="2027-SPRING" defaultValue={newId} />
        </Field>
      )}
      <div className="fields">
        <Field label="Name">
          <input name="name" maxLength={100} placeholder="Spring 2027" defaultValue={term?.name} />
        </Field>
        <Field label="Campus time zone" hint="For the times here, and in imported files.">
          <input name="timeZone" required list="zones" maxLength={64} defaultValue={timeZone} />
        </Field>
        <Field label="First day">
          <input name="startsOn" type="date" max="9999-12-31" defaultValue={term?.startsOn} />
        </Field>
        <Field label="Last day">
          <input name="endsOn" type="date" max="9999-12-31" defaultValue={term?.endsOn} />
        </Field>
        <Field label="Registration opens">
          <input {...instantInput('opensAt', timeZone, term?.opensAt)} />
        </Field>
        <Field label="Registration closes">
          <input {...instantInput('closesAt', timeZone, term?.closesAt)} />
        </Field>
        <Field label="Drop deadline">
          <input {...instantInput('dropDeadline', timeZone, term?.dropDeadline)} />
        </Field>
        <Field label="Credit limit">
          <input name="maxCredits" {...creditsInput} defaultValue={term?.maxCredits} />
        </Field>
        <Field label="Offer hours" hint="How long a waiting student has to accept a freed seat.">
          <input name="offerHours" {...offerHoursInput} defaultValue={term?.offerHours} />
        </Field>
      </div>
      <datalist id="zones">
        {Intl.supportedValuesOf('timeZone').map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </ChangeButton>
  );
}
