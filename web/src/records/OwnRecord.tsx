import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useState } from 'react';
import { Link } from 'wouter';
import type { Permit } from '../api/client';
import { listedCourseQuery } from '../api/listedCourses';
import { completionsQuery, permitsQuery } from '../api/records';
import { labelOf } from '../catalog/sections';
import { termName, useOwnTerm } from '../enroll/terms';
import { dateTime } from '../lib/format';
import { pathTo } from '../lib/url';
import { useSession } from '../session/session';
import { Badge } from '../ui/Badge';
import { Loaded, Skeleton } from '../ui/Loaded';
import { gradeOf, waiversOf } from './words';

const Receipts = lazy(() => import('./Receipts'));

/** The student's receipts, permits and completions. */
export function OwnRecord({ userId }: { userId: string }) {
  return (
    <section className="stack term" aria-label="Your record">
      <h2>Your record</h2>
      <FoldedReceipts userId={userId} />
      <Permits userId={userId} />
      <Completions userId={userId} />
    </section>
  );
}

function FoldedReceipts({ userId }: { userId: string }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="card folded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Receipts</summary>
      <Suspense fallback={<Skeleton />}>{open && <Receipts userId={userId} />}</Suspense>
    </details>
  );
}

function OwnPermit({ permit }: { permit: Permit }) {
  const { courseId, code = '', expiresAt } = permit;
  const { data: course, isError } = useQuery({ ...listedCourseQuery(courseId ?? ''), enabled: Boolean(courseId) });
  const timeZone = useOwnTerm(course?.termId)?.timeZone;
  return (
    <li>
      {!courseId && <Link href={`/?q=${encodeURIComponent(code)}`}>Any section of {code}</Link>}
      {course && <Link href={pathTo('/courses', course.courseId)}>{labelOf(course)}</Link>}
      {!course && isError && <strong>A course that is not in the catalog now</strong>}{' '}
      {permit.expired && <Badge>Expired</Badge>}
      <div>Waives: {waiversOf(permit)}</div>
      <small>
        {permit.reason} · from {permit.grantedBy}
        {expiresAt && ` · until ${dateTime(expiresAt, timeZone)}`}
      </small>
    </li>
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
              <OwnPermit key={permit.id} permit={permit} />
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
  const terms = useSession().me?.terms;
  const nameOf = (termId: string) => termName(terms?.find((term) => term.termId === termId) ?? { termId });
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
                  <span className="muted">{completion.termId && nameOf(completion.termId)}</span>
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
