import { useState } from 'react';
import { Link } from 'wouter';
import type { Enrollment, Schemas } from '../api/client';
import { isUnderWay, submit, useProgress } from '../enroll/intents';
import { checkoutId, savedIntents } from '../enroll/savedIntents';
import { seatsIn } from '../enroll/useEnrollments';
import { count, countdown, dateTime, number } from '../lib/format';
import { useSession } from '../session/session';
import { useTimeLeft } from '../session/useTimeLeft';
import { Check as CheckBox } from '../ui/filters';
import { Meter } from '../ui/Meter';
import { Notice } from '../ui/Notice';
import { outcomes } from './outcome';
import { creditsOf } from './PlanItem';
import type { Plan } from './useCart';
import type { Check } from './useCheck';
import type { Courses } from './useCoursesById';

interface Props {
  termId: string;
  /** Absent for a term that was never set up, which has no window and no limit. */
  term?: Schemas['OwnTerm'];
  plan: Plan;
  check: Check;
  courses: Courses;
  mine: Enrollment[];
}

/** The state of registration, and the button. Only a click on that sends anything. */
export const Register = (props: Props) => <Panel key={`${props.term?.opensAt} ${props.term?.closesAt}`} {...props} />;

function Panel({ termId, term, plan: { items }, check, courses, mine }: Props) {
  const userId = useSession().me?.userId ?? '';
  const { opensAt, closesAt, timeZone, hold, drawRunning, archiveState, maxCredits } = term ?? {};
  const opensInMs = useTimeLeft(opensAt);
  const closed = (useTimeLeft(closesAt) <= 0 && closesAt !== undefined) || archiveState !== undefined;
  const waiting = opensInMs > 0 && !closed;
  const courseId = checkoutId(termId);
  const progress = useProgress(courseId);
  const busy = isUnderWay(progress);
  const [allOrNothing, setAllOrNothing] = useState(false);
  const stopped = closed || waiting || Boolean(hold) || Boolean(drawRunning) || items.length === 0;

  const register = () => {
    if (stopped || busy) return;
    // One that another tab is pursuing may have gone through, and only its own key can tell.
    const pending = savedIntents(userId).find(({ wish }) => wish.courseId === courseId)?.wish;
    outcomes.set(userId, termId);
    void submit(
      userId,
      pending ?? { courseId, checkout: { termId, items, allOrNothing: allOrNothing && items.length > 1 } },
    );
  };

  const seats = seatsIn(mine);
  const held = mine.filter((one) => seats.includes(one.courseId) && !one.removed);
  const sum = (credits: number[]) => credits.reduce((a, b) => a + b, 0);
  const credits = sum([
    ...held.filter((one) => !items.some(({ replaces }) => replaces === one.courseId)).map((one) => one.credits),
    ...items.map((item) => creditsOf(item, courses, seats)),
  ]);
  const blocked = items.filter((item) => check.of(item)?.outcome === 'REFUSED').length;

  let title = 'Registration is open';
  if (closed) title = 'Registration has closed';
  else if (drawRunning) title = 'The draw is running';
  else if (waiting) title = 'Registration opens in';
  else if (hold) title = 'You can’t register yet';

  return (
    <section className="card padded stack plan-register" aria-label="Register">
      <div className="plan-register-state">
        <div>
          <h2 aria-live="polite">{title}</h2>
          {waiting && !drawRunning && (
            <p className="plan-countdown" role="timer">
              {countdown(opensInMs)}
            </p>
          )}
          <p className="muted">
            {waiting && opensAt && `${dateTime(opensAt, timeZone)}, by the server’s clock. `}
            {closesAt && !archiveState && `${closed ? 'It closed' : 'It closes'} ${dateTime(closesAt, timeZone)}. `}
            {closed && (archiveState ? 'This term is archived.' : 'Ask the registrar’s office about a late add.')}
            {drawRunning && !closed && 'No other seat is given until it ends.'}
          </p>
        </div>
        <div className="credits">
          <span>
            <strong>{number(credits)}</strong>{' '}
            {maxCredits === undefined ? 'credits' : `of ${count(maxCredits, 'credit')}`}
            {items.length > 0 && ' with this plan'}
          </span>
          {maxCredits !== undefined && (
            <Meter value={credits} max={maxCredits} tone={credits > maxCredits ? 'bad' : ''} />
          )}
        </div>
      </div>
      {hold && !closed && (
        <Notice tone="warn" title={`You have a hold: ${hold}`}>
          You can plan, but can’t register until it is lifted. <Link href="/my-courses">See who placed it</Link>.
        </Notice>
      )}
      {!closed && (
        <div className="plan-register-go">
          <button className="button primary" aria-disabled={stopped || busy} onClick={register}>
            {busy && <span className="spinner" />}
            {busy && (progress?.phase === 'retrying' ? 'Busy, retrying' : 'Registering')}
            {!busy && (items.length ? `Register for ${count(items.length, 'course')}` : 'Register')}
          </button>
          {items.length > 1 && <CheckBox label="All or nothing" value={allOrNothing} onChange={setAllOrNothing} />}
          <p className="muted" role="status">
            {items.length === 0 && 'Add courses to your plan first.'}
            {items.length > 0 &&
              check.query.data &&
              (blocked ? `${blocked} of ${items.length} would be refused now.` : 'Nothing stands in the way now.')}
          </p>
        </div>
      )}
    </section>
  );
}
