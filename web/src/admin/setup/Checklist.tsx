import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { termName } from '../../enroll/terms';
import { count, date } from '../../lib/format';
import { Notice } from '../../ui/Notice';
import type { Kind } from '../import/fields';
import { EditTerm } from '../terms/EditTerm';
import { inTerm } from '../terms/workingTerm';
import { Panel } from '../ui/Panel';
import { dateTimeIn } from '../ui/time';
import { SetOpening } from './SetOpening';
import { useSetup } from './useSetup';

/** The steps from an empty system to an open term. It shows only while one of them is left. */
export function Checklist({ termId: wanted }: { termId: string }) {
  const setup = useSetup(wanted);
  if (!setup) return null;
  const { termId, term, found, done } = setup;
  const steps = Object.keys(done) as (keyof typeof done)[];
  const lookOf = (step?: keyof typeof done) => (step === steps.find((one) => !done[one]) ? 'small primary' : 'small');
  const importing = (kind: Kind, label: string, step?: keyof typeof done) => (
    <Link className={`button ${lookOf(step)}`} href={inTerm('/admin/import', termId, { kind })}>
      {label}
    </Link>
  );
  const records = [found.completions && 'completions', found.holds && 'holds'].filter(Boolean).join(' and ');
  const progress = (
    <small>
      {steps.filter((step) => done[step]).length} of {steps.length} done
    </small>
  );
  return (
    <Panel title={term ? `Get ${termName(term)} ready` : 'Get a term ready'} actions={progress}>
      {done.sections && done.students && !done.opening && (
        <Notice tone="warn" title="Students can enroll already">
          A term is open until it is given an opening time.
        </Notice>
      )}
      <ol className="checklist">
        <Step
          title="The term"
          done={done.term}
          text={
            term?.startsOn && term.endsOn
              ? `${date(term.startsOn)} – ${date(term.endsOn)}, in ${term.timeZone}`
              : 'Its first and last day, and the campus’s time zone.'
          }
        >
          <EditTerm term={term} newId={termId} label={term && 'Set dates'} look={lookOf('term')} />
        </Step>
        <Step
          title="Sections"
          done={done.sections}
          text={
            done.sections
              ? `${count(found.courses, 'section')} in the catalog`
              : 'The schedule of classes, from a file.'
          }
        >
          {term && importing('sections', 'Import sections', 'sections')}
        </Step>
        <Step
          title="Students"
          done={done.students}
          text={done.students ? `${count(found.students, 'student')} can sign in` : 'Their ids, names and addresses.'}
        >
          {importing('users', 'Import students', 'students')}
        </Step>
        <Step
          optional
          title="Records"
          done={records !== ''}
          text={records ? `There are ${records} on record` : 'Completions, which prerequisites need, and holds.'}
        >
          {importing('completions', 'Import completions')}
          {importing('holds', 'Import holds')}
        </Step>
        <Step
          title="Opening time"
          done={done.opening}
          text={[
            term?.opensAt ? dateTimeIn(term.timeZone, term.opensAt) : 'Until there is one, registration is open.',
            found.ownOpenings > 0 && count(found.ownOpenings, 'student has their own', 'students have their own'),
          ]
            .filter(Boolean)
            .join(' · ')}
        >
          {term && importing('standings', 'Import students’ times')}
          {term && <SetOpening term={term} look={lookOf('opening')} />}
        </Step>
      </ol>
    </Panel>
  );
}

interface StepProps {
  title: string;
  text: string;
  done: boolean;
  optional?: boolean;
  children: ReactNode;
}

function Step({ title, text, done, optional, children }: StepProps) {
  return (
    <li>
      <span className="tick" role="img" aria-label={done ? 'Done' : 'To do'} data-done={done}>
        {done && <Check />}
      </span>
      <div className="named">
        <strong>
          {title} {optional && <small>(optional)</small>}
        </strong>
        <small>{text}</small>
      </div>
      <div className="actions">{children}</div>
    </li>
  );
}

/** The way back from a step that has a page of its own. */
export function BackToChecklist({ termId }: { termId: string }) {
  return (
    useSetup(termId) && (
      <Link className="button small primary" href={inTerm('/admin', termId)}>
        Back to the checklist
      </Link>
    )
  );
}
