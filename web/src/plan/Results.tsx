import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { titleOf } from '../catalog/sections';
import { explain } from '../enroll/advice';
import { isUnderWay, submit, useProgress } from '../enroll/intents';
import { ProgressBadge } from '../enroll/ProgressBadge';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { useEnrollments } from '../enroll/useEnrollments';
import { count } from '../lib/format';
import { pathTo } from '../lib/url';
import { placeOf } from '../schedule/week';
import { useSession } from '../session/session';
import { Badge } from '../ui/Badge';
import { Notice } from '../ui/Notice';
import { nextStep, reasonFor } from './advice';
import { choiceOf } from './cart';
import { type ItemOutcome, outcomes, wasHad } from './outcome';
import { useAdding } from './useAdding';
import { useCart } from './useCart';
import { useCoursesById } from './useCoursesById';

/** The answer to the last checkout, until it is dismissed. */
export function LastCheckout({ termId }: { termId: string }) {
  const userId = useSession().me?.userId ?? '';
  const outcome = outcomes.useValue(userId, termId);
  const heading = useRef<HTMLHeadingElement>(null);
  const answered = outcome !== undefined;
  useEffect(() => {
    // The student who is still on the button is waiting for this.
    if (answered && document.activeElement?.closest('.plan-register-go')) heading.current?.focus();
  }, [answered]);
  if (!outcome) return null;
  const { asked, items, refusal } = outcome;
  const dismiss = () => {
    document.getElementById('plan-heading')?.focus({ preventScroll: true });
    outcomes.set(userId, termId);
  };
  return (
    <section className="card plan-result" aria-label="Result">
      <div className="plan-list-header">
        <h2 ref={heading} tabIndex={-1}>
          {items ? headline(items) : refusal?.code === 'NO_ANSWER' ? 'No answer came' : 'Nothing was registered'}
        </h2>
        <button className="icon-button" aria-label="Dismiss the result" onClick={dismiss}>
          <X />
        </button>
      </div>
      {items && <Results termId={termId} items={items} firstChoices={asked.map(({ courseId }) => courseId)} />}
      {!items && refusal && (
        <Notice tone="bad" title={explain(refusal)[0]}>
          {explain(refusal)[1]}
        </Notice>
      )}
    </section>
  );
}

function headline(items: ItemOutcome[]) {
  const waits = items.filter(({ outcome }) => outcome === 'WAITLISTED').length;
  const seats = items.filter(wasHad).length - waits;
  return `You got ${seats} of ${count(items.length, 'course')}${waits ? `, and joined ${count(waits, 'waitlist')}` : ''}`;
}

interface Props {
  termId: string;
  items: ItemOutcome[];
  firstChoices?: string[];
}

/** What became of each item of a checkout or a draw, with the next step beside it. */
export function Results({ termId, items, firstChoices = [] }: Props) {
  return (
    <ol>
      {items.map((result, i) => (
        <Result key={i} termId={termId} result={result} firstChoice={firstChoices[i] ?? result.courseId} />
      ))}
    </ol>
  );
}

const noSeat = ['COURSE_FULL', 'SEATS_RESERVED'];
const otherSection = [...noSeat, 'WAITLIST_FULL', 'TIME_CONFLICT', 'LINK_REQUIRED'];
const underMyCourses = ['ON_HOLD', 'CREDIT_LIMIT', 'TIME_CONFLICT', 'SAME_COURSE', 'NOT_ENROLLED'];

function Result({ termId, result, firstChoice }: { termId: string; result: ItemOutcome; firstChoice: string }) {
  const { courseId, code = '', error } = result;
  const userId = useSession().me?.userId ?? '';
  const { items, edit } = useCart(termId);
  const row = useRef<HTMLLIElement>(null);
  const keepFocus = () => row.current?.focus({ preventScroll: true });
  const { change, dialog } = useAdding(termId, keepFocus);
  const courses = useCoursesById([courseId, firstChoice]);
  const busy = isUnderWay(useProgress(courseId));
  const now = useEnrollments().data?.find((one) => one.courseId === courseId);
  const [course, label] = [courses.get(courseId), courses.label(courseId)];
  const item = items.find((one) => one.courseId === courseId);
  const refused = !wasHad(result) && !now;
  const waits = now ? placeOf(now) !== 'CONFIRMED' : result.outcome === 'WAITLISTED';

  const remove = () => edit((old) => old.filter((one) => one.courseId !== courseId));
  const join = async () => {
    keepFocus();
    if (item && (await submit(userId, { ...choiceOf(item), replaces: item.replaces, waitlist: true }))) remove();
  };
  const button = (text: string, onClick: () => void) => (
    <button className="button small" aria-label={`${text}: ${label}`} onClick={onClick}>
      {text}
    </button>
  );
  const link = (text: string, href: string) => (
    <Link className="button small" href={href} aria-label={`${text}: ${label}`}>
      {text}
    </Link>
  );

  let badge = <Badge tone="good">{now ? 'Enrolled' : 'Got a seat'}</Badge>;
  if (busy) badge = <ProgressBadge courseId={courseId} />;
  else if (refused) badge = <Badge tone="bad">Refused</Badge>;
  else if (waits) badge = <Badge tone="warn">Waitlisted{now?.position && ` #${now.position}`}</Badge>;
  return (
    <li className="plan-outcome" ref={row} tabIndex={-1} aria-label={label}>
      <div>
        <strong>{label}</strong> {course && titleOf(course)}
      </div>
      <div aria-live="polite">{badge}</div>
      {firstChoice !== courseId && <p className="muted">Your alternate for {courses.label(firstChoice)}.</p>}
      {refused && (
        <p>
          <strong>{error ?? reasonFor(code)}.</strong> {noSeat.includes(code) ? '' : nextStep(code)}
        </p>
      )}
      {refused && !busy && (
        <div className="actions">
          {item &&
            noSeat.includes(code) &&
            course?.waitlistCapacity !== 0 &&
            button('Join waitlist', () => void join())}
          {item && course?.code && otherSection.includes(code) && button('Change sections', () => change(item, course))}
          {underMyCourses.includes(code)
            ? link('My courses', '/my-courses')
            : course && link('See the course', pathTo('/courses', courseId))}
          {item &&
            !course &&
            button('Remove', () => {
              keepFocus();
              remove();
            })}
        </div>
      )}
      {now && waits && (
        <p className="muted">
          You are told if a seat comes to you. <Link href="/my-courses">My courses</Link> has your place.
        </p>
      )}
      <RefusalNotice courseId={courseId} />
      {dialog}
    </li>
  );
}
