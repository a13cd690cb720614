import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { termName } from '../../enroll/terms';
import { Field } from '../../ui/Field';
import { Check } from '../../ui/filters';
import { editableTerm } from '../terms/editableTerm';
import { ChangeButton } from '../ui/ChangeButton';
import { saveEdit } from '../ui/edit';
import { instantInput } from '../ui/form';

export function SetOpening({ term, look }: { term: Schemas['Term']; look: string }) {
  return (
    <ChangeButton
      label="Set the opening"
      look={look}
      title={`Open ${termName(term)}`}
      action="Save opening time"
      done="The opening time is saved."
      submit={(form, attempt) => saveEdit(editableTerm(term), { opensAt: form.instant('opensAt') }, attempt)}
    >
      <Fields term={term} />
    </ChangeButton>
  );
}

function Fields({ term: { opensAt, timeZone } }: { term: Schemas['Term'] }) {
  const [now, setNow] = useState<string>();
  return (
    <>
      <input type="hidden" name="timeZone" value={timeZone} />
      <Field label="Registration opens" hint={`In ${timeZone}. A student’s own opening time comes before this one.`}>
        <input key={now} {...instantInput('opensAt', timeZone, now ?? opensAt)} required readOnly={Boolean(now)} />
      </Field>
      <Check
        label="Open it now"
        value={Boolean(now)}
        onChange={(on) => setNow(on ? new Date().toISOString() : undefined)}
      />
    </>
  );
}
