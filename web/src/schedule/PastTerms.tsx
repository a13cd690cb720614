import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call, type Enrollment, type Schemas } from '../api/client';
import { listedCourseQuery } from '../api/listedCourses';
import { labelOf, titleOf } from '../catalog/sections';
import { count } from '../lib/format';
import { useSession } from '../session/session';
import { Badge } from '../ui/Badge';
import { Loaded } from '../ui/Loaded';

/** The archived terms. Only Postgres has them, so each is read when it is opened, and never polled. */
export function PastTerms() {
  const { me } = useSession();
  const terms = me?.terms.filter(({ archived }) => archived) ?? [];
  if (!me || terms.length === 0) return null;
  const latestFirst = terms.toSorted((a, b) => (b.startsOn ?? '').localeCompare(a.startsOn ?? ''));
  return (
    <section className="stack term" aria-label="Past terms">
      <h2>Past terms</h2>
      {latestFirst.map((term) => (
        <PastTerm key={term.termId} userId={me.userId} term={term} />
      ))}
    </section>
  );
}

function PastTerm({ userId, term: { termId, name } }: { userId: string; term: Schemas['OwnTerm'] }) {
  const [open, setOpen] = useState(false);
  const enrollments = useQuery({
    queryKey: ['pastTerm', userId, termId],
    // With history, an outage is an error and not an empty term.
    queryFn: () =>
      call(
        api.GET('/api/v1/users/{userId}/enrollments', {
          params: { path: { userId }, query: { termId, history: true } },
        }),
      ),
    select: (list) => list.filter(({ status }) => status === 'CONFIRMED'),
    enabled: open,
    staleTime: Infinity,
  });
  return (
    <details className="card folded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {name ?? termId} <Badge>Archived</Badge>
      </summary>
      {open && (
        <Loaded query={enrollments}>
          {(list) => (
            <ul>
              {list.map((enrollment) => (
                <PastCourse key={enrollment.courseId} enrollment={enrollment} />
              ))}
              <li className="muted">
                {count(list.length, 'course')},{' '}
                {count(
                  list.reduce((sum, { credits, removed }) => sum + (removed ? 0 : credits), 0),
                  'credit',
                )}
              </li>
            </ul>
          )}
        </Loaded>
      )}
    </details>
  );
}

function PastCourse({ enrollment }: { enrollment: Enrollment }) {
  const { courseId, credits, removed } = enrollment;
  const course = useQuery({ ...listedCourseQuery(courseId), enabled: !removed, staleTime: Infinity }).data;
  return (
    <li>
      <strong>{titleOf(course ?? enrollment)}</strong>
      <p className="muted">{[course && labelOf(course), count(credits, 'credit')].filter(Boolean).join(' · ')}</p>
      {removed && <Badge tone="bad">Removed from the catalog</Badge>}
    </li>
  );
}
