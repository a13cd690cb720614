import { Printer } from 'lucide-react';
import { Link } from 'wouter';
import { titleOf } from '../catalog/sections';
import { type OwnTerm, useOwnTerm } from '../enroll/terms';
import { count, dateTime, number } from '../lib/format';
import { pathTo } from '../lib/url';
import { useSession } from '../session/session';
import { Meter } from '../ui/Meter';
import { WeekGrid } from '../week/WeekGrid';
import { EnrollmentRow } from './EnrollmentRow';
import { type Group, groupsOf } from './groups';
import { printOnly } from './print';
import { type Locks, useLocks } from './useLocks';
import { creditsOf, type Entry, onGrid } from './week';

export function TermSchedule({ termId, title, entries }: { termId?: string; title: string; entries: Entry[] }) {
  const { me } = useSession();
  const term = useOwnTerm(termId);
  const locks = useLocks(termId);
  const week = onGrid(entries);
  return (
    <section className="stack term own-term" aria-label={title}>
      <div className="own-header">
        <div>
          <h2>{title}</h2>
          <p className="printed-only">{me?.username}</p>
          {term && <Deadlines term={term} locks={locks} />}
        </div>
        <Credits credits={creditsOf(entries)} limit={term?.maxCredits} />
        <button
          className="button small"
          aria-label={`Print ${title}`}
          onClick={({ currentTarget }) => printOnly(currentTarget.closest('section'))}
        >
          <Printer />
          Print
        </button>
      </div>
      <div className="own-body">
        <ul className="card own-courses">
          {groupsOf(entries).map((group) => (
            <li key={group[0].enrollment.courseId}>
              <GroupTitle group={group} />
              {group.map((entry) => (
                <EnrollmentRow key={entry.enrollment.courseId} entry={entry} entries={entries} locks={locks} />
              ))}
            </li>
          ))}
        </ul>
        {week.some(({ course }) => course.meetings.length > 0) && (
          <div className="own-week">
            <WeekGrid entries={week} />
          </div>
        )}
      </div>
    </section>
  );
}

/** A removed course has no page to link to. */
function GroupTitle({ group: [{ enrollment, course }] }: { group: Group }) {
  const title = titleOf(course ?? enrollment);
  return <h3>{enrollment.removed ? title : <Link href={pathTo('/courses', enrollment.courseId)}>{title}</Link>}</h3>;
}

function Deadlines({ term: { closesAt, dropDeadline, timeZone }, locks }: { term: OwnTerm; locks: Locks }) {
  const closed = locks.bar === 'REGISTRATION_CLOSED';
  return (
    <div className="own-deadlines">
      {closesAt && (
        <p>
          Registration {closed ? 'closed' : 'closes'} {dateTime(closesAt, timeZone)}.
        </p>
      )}
      {dropDeadline && (
        <p>
          {locks.pastDeadline ? 'The drop deadline passed' : 'You can drop until'} {dateTime(dropDeadline, timeZone)}.
          {locks.pastDeadline && ' Ask the registrar’s office about withdrawing.'}
        </p>
      )}
    </div>
  );
}

function Credits({ credits, limit }: { credits: number; limit?: number }) {
  return (
    <div className="own-credits">
      {limit === undefined ? (
        <strong>{count(credits, 'credit')}</strong>
      ) : (
        <>
          <span>
            <strong>{number(credits)}</strong> of {count(limit, 'credit')}
          </span>
          <Meter value={credits} max={limit} />
        </>
      )}
    </div>
  );
}
