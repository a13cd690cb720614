import { useState } from 'react';
import { termName } from '../../enroll/terms';
import { number } from '../../lib/format';
import { Field } from '../../ui/Field';
import { Notice } from '../../ui/Notice';
import { ChangeButton } from '../ui/ChangeButton';
import { FieldError, type Form, listOf } from '../ui/form';
import { clockIn, dateTimeIn, instantIn } from '../ui/time';
import { OpensEarly } from './OpensEarly';
import { type Draw, start, type Term } from './queries';
import { tiersOf } from './words';

const seedInput = { name: 'seed', maxLength: 100, autoComplete: 'off' };
const timeInput = { name: 'at', type: 'datetime-local', max: '9999-12-30T00:00' };
const tiersInput = { name: 'tiers', placeholder: 'SENIOR, JUNIOR' };
const tiersHint = 'Tags, with commas between them. Their students go first, one tier after another.';

function settingsOf(form: Form, { timeZone }: Term) {
  const at = instantIn(timeZone, form.text('at'));
  if (form.text('at') && !at) throw new FieldError('at', `does not exist in ${timeZone}, whose clocks skip that time`);
  return { seed: form.text('seed') || undefined, at, tiers: form.list('tiers') };
}

export function SetUpDraw({ term, entered }: { term: Term; entered: number }) {
  const submit = (form: Form) => {
    const settings = settingsOf(form, term);
    // The server would run it at once, which a slip in the date must not bring about.
    if (settings.at && Date.parse(settings.at) <= Date.now())
      throw new FieldError('at', 'has passed; choose a later one, or tick Run it now');
    return start(term.termId, settings);
  };
  return (
    <ChangeButton
      wide
      label="Set up a draw"
      look="primary"
      title={`Set up a draw for ${termName(term)}`}
      action="Confirm draw"
      done="The draw is set up."
      submit={submit}
    >
      <DrawFields term={term} entered={entered} />
    </ChangeButton>
  );
}

function DrawFields({ term, entered }: { term: Term; entered: number }) {
  const [clock, setClock] = useState('');
  const [tiers, setTiers] = useState('');
  const [now, setNow] = useState<string>();
  const at = now ?? instantIn(term.timeZone, clock);
  return (
    <>
      <div className="fields">
        <Field label="Seed" hint="The order follows from it, and students see it. Blank picks a random number.">
          <input {...seedInput} />
        </Field>
        <Field label="Tiers" hint={tiersHint}>
          <input {...tiersInput} value={tiers} onChange={({ target }) => setTiers(target.value)} />
        </Field>
        <Field label="Time" hint={`In ${term.timeZone}, the term’s zone.`}>
          <input
            {...timeInput}
            required
            disabled={Boolean(now)}
            value={clock}
            onChange={({ target }) => setClock(target.value)}
          />
        </Field>
      </div>
      <label className="check">
        <input
          type="checkbox"
          onChange={({ target }) => setNow(target.checked ? new Date().toISOString() : undefined)}
        />
        Run it now
      </label>
      <div className="stack" aria-live="polite">
        {at && (
          <>
            <Notice
              tone="info"
              title={now ? 'It runs at once, and can’t be cancelled' : `It runs on ${dateTimeIn(term.timeZone, at)}`}
            >
              It gives real seats to the students who entered a cart, {number(entered)} so far, and tells each one.{' '}
              {listOf(tiers).length > 0 && `The order is ${tiersOf(listOf(tiers))}. `}
              Nobody can add a course of the term while it runs.{!now && ' You can cancel it until it begins.'}
            </Notice>
            <OpensEarly term={term} at={at} />
          </>
        )}
      </div>
    </>
  );
}

/** With `like`, the form starts from that draw's settings. */
export function Rehearse({ term, like }: { term: Term; like?: Draw }) {
  return (
    <ChangeButton
      label="Rehearse"
      title={`Rehearse the draw of ${termName(term)}`}
      action="Start rehearsal"
      done="The rehearsal has started."
      submit={(form) => start(term.termId, { ...settingsOf(form, term), rehearse: true })}
    >
      <p>It works out what a draw of the entered carts would give. It gives no seat, and tells nobody.</p>
      <Field label="Seed" hint="Blank picks a random number.">
        <input {...seedInput} defaultValue={like?.seed} />
      </Field>
      <Field label="Tiers" hint={tiersHint}>
        <input {...tiersInput} defaultValue={like?.tiers?.join(', ')} />
      </Field>
      <Field
        label="As if it were"
        hint={`In ${term.timeZone}. It matters for reserves and permits that end. Blank is now.`}
      >
        <input {...timeInput} defaultValue={like && clockIn(term.timeZone, like.at)} />
      </Field>
    </ChangeButton>
  );
}
