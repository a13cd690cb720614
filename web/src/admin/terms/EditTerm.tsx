import { api, call, type Schemas } from '../../api/client';
import { problemOf } from '../../api/error';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import { changesIn, saveEdit } from '../ui/edit';
import { creditsInput, deviceZone, type Form, instantInput, offerHoursInput } from '../ui/form';
import { editableTerm } from './editableTerm';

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
    return await call(api.PUT('/api/v1/admin/terms/{termId}', { params, body: fieldsOf(form) }));
  } catch (error) {
    if (problemOf(error)?.code !== 'EDITED_MEANWHILE') throw error;
    throw new Error(`Term ${termId} exists already; edit it instead`, { cause: error });
  }
}

/** Edits a term, or adds one. */
export function EditTerm({ term, look }: { term?: Schemas['Term']; look?: string }) {
  return (
    <ChangeButton
      wide
      label={term ? 'Edit' : 'Add term'}
      subject={term?.termId}
      look={look}
      title={term ? `Edit ${term.termId}` : 'Add a term'}
      action="Save term"
      done="The term is saved."
      submit={term ? (form, attempt) => saveEdit(editableTerm(term), changesIn(form, fieldsOf, attempt), attempt) : add}
    >
      <p>Times are in {deviceZone}, this device’s zone. A blank field sets no rule.</p>
      {!term && (
        <Field label="Term id">
          <input name="termId" required maxLength={50} placeholder="2027-SPRING" />
        </Field>
      )}
      <div className="fields">
        <Field label="Name">
          <input name="name" maxLength={100} defaultValue={term?.name} />
        </Field>
        <Field label="First day">
          <input name="startsOn" type="date" max="9999-12-31" defaultValue={term?.startsOn} />
        </Field>
        <Field label="Last day">
          <input name="endsOn" type="date" max="9999-12-31" defaultValue={term?.endsOn} />
        </Field>
        <Field label="Registration opens">
          <input {...instantInput('opensAt', term?.opensAt)} />
        </Field>
        <Field label="Registration closes">
          <input {...instantInput('closesAt', term?.closesAt)} />
        </Field>
        <Field label="Drop deadline">
          <input {...instantInput('dropDeadline', term?.dropDeadline)} />
        </Field>
        <Field label="Credit limit">
          <input name="maxCredits" {...creditsInput} defaultValue={term?.maxCredits} />
        </Field>
        <Field label="Offer hours" hint="How long a waiting student has to accept a freed seat.">
          <input name="offerHours" {...offerHoursInput} defaultValue={term?.offerHours} />
        </Field>
        <Field label="Campus time zone" hint="For the times in imported files.">
          <input name="timeZone" list="zones" maxLength={64} defaultValue={term?.timeZone ?? deviceZone} />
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
