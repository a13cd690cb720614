import { api, call, type Schemas } from '../../api/client';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import { creditsInput, deviceZone, type Form, instantInput } from '../ui/form';

async function save(form: Form, termId: string, isNew: boolean) {
  // The API would replace the term's rules without a word.
  if (isNew && (await call(api.GET('/api/v1/admin/terms'))).some((term) => term.termId === termId)) {
    throw new Error(`Term ${termId} exists already; edit it instead`);
  }
  const body = {
    opensAt: form.instant('opensAt'),
    closesAt: form.instant('closesAt'),
    dropDeadline: form.instant('dropDeadline'),
    maxCredits: form.number('maxCredits'),
    timeZone: form.text('timeZone'),
  };
  return call(api.PUT('/api/v1/admin/terms/{termId}', { params: { path: { termId } }, body }));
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
      submit={(form) => save(form, term?.termId ?? form.text('termId'), !term)}
    >
      <p>Times are in {deviceZone}, this device’s zone. A blank field sets no rule.</p>
      {!term && (
        <Field label="Term id">
          <input name="termId" required maxLength={50} placeholder="2027-SPRING" />
        </Field>
      )}
      <div className="fields">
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
