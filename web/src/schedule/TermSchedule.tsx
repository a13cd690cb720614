import { count, dateTime, number } from '../lib/format';
import { useSession } from '../session/session';
import { Meter } from '../ui/Meter';
import { EnrollmentRow } from './EnrollmentRow';
import { Timetable } from './Timetable';
import { type Entry, isWaiting } from './week';

export function TermSchedule({ termId, title, entries }: { termId?: string; title: string; entries: Entry[] }) {
  const { maxCredits, dropDeadline } = useSession().me?.terms.find((term) => term.termId === termId) ?? {};
  const credits = entries.reduce(
    (sum, { enrollment }) => sum + (isWaiting(enrollment) || enrollment.removed ? 0 : enrollment.credits),
    0,
  );
  return (
    <section className="stack term" aria-label={title}>
      <div className="term-header">
        <div>
          <h2>{title}</h2>
          {dropDeadline && <p className="muted">Drop deadline: {dateTime(dropDeadline)}</p>}
        </div>
        <div className="credits">
          {maxCredits === undefined ? (
            <strong>{count(credits, 'credit')}</strong>
          ) : (
            <>
              <span>
                <strong>{number(credits)}</strong> of {count(maxCredits, 'credit')}
              </span>
              <Meter value={credits} max={maxCredits} />
            </>
          )}
        </div>
      </div>
      <ul className="card course-list">
        {entries.map((entry) => (
          <EnrollmentRow key={entry.enrollment.courseId} entry={entry} entries={entries} />
        ))}
      </ul>
      <Timetable entries={entries} />
    </section>
  );
}
