import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import { completionsQuery, permitsQuery } from '../api/records';
import { dateTime } from '../lib/format';
import { pathTo } from '../lib/url';
import { Badge } from '../ui/Badge';
import { Loaded } from '../ui/Loaded';
import { gradeOf, waiversOf } from './words';

/** The student's permits and completions. */
export function OwnRecord({ userId }: { userId: string }) {
  return (
    <section className="stack term" aria-label="Your record">
      <h2>Your record</h2>
      <Permits userId={userId} />
      <Completions userId={userId} />
    </section>
  );
}

function Permits({ userId }: { userId: string }) {
  const permits = useQuery(permitsQuery(userId));
  return (
    <details className="card folded" open={permits.data?.some(({ expired }) => !expired)}>
      <summary>Permits</summary>
      <Loaded query={permits}>
        {(list) => (
          <ul aria-label="Permits">
            {list.map((permit) => (
              <li key={permit.id} className="course-title">
                {permit.courseId ? (
                  <Link href={pathTo('/courses', permit.courseId)}>{permit.courseId}</Link>
                ) : (
                  <Link href={`/?q=${encodeURIComponent(permit.code ?? '')}`}>Any section of {permit.code}</Link>
                )}{' '}
                {permit.expired && <Badge>Expired</Badge>}
                <div>Waives: {waiversOf(permit)}</div>
                <p>
                  {permit.reason} · from {permit.grantedBy}
                  {permit.expiresAt && ` · until ${dateTime(permit.expiresAt)}`}
                </p>
              </li>
            ))}
            <li className="muted">
              {list.length > 0
                ? 'A permit does not enroll you. Add the course yourself.'
                : 'You have none. An instructor or an adviser can give you one, to let you past a course’s rule.'}
            </li>
          </ul>
        )}
      </Loaded>
    </details>
  );
}

function Completions({ userId }: { userId: string }) {
  const [open, setOpen] = useState(false);
  const completions = useQuery({ ...completionsQuery(userId), enabled: open });
  return (
    <details className="card folded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Completions</summary>
      {open && (
        <Loaded query={completions}>
          {(list) => (
            <ul aria-label="Completions">
              {list.map((completion, i) => (
                <li key={i} className="completion">
                  <span className="code">{completion.code}</span>
                  <span className="muted">{completion.termId}</span>
                  <span>{gradeOf(completion)}</span>
                </li>
              ))}
              <li className="muted">
                {list.length > 0 ? 'Prerequisites go by these.' : 'None are on record.'} The registrar’s office adds
                what is missing.
              </li>
            </ul>
          )}
        </Loaded>
      )}
    </details>
  );
}
