import { useQueries } from '@tanstack/react-query';
import { CalendarDays } from 'lucide-react';
import { Link } from 'wouter';
import type { Enrollment } from '../api/client';
import { statusOf } from '../api/error';
import { listedCourseQuery } from '../api/listedCourses';
import { useEnrollments } from '../enroll/useEnrollments';
import { OwnHolds } from '../records/OwnHolds';
import { OwnRecord } from '../records/OwnRecord';
import { useSession } from '../session/session';
import { Empty } from '../ui/Empty';
import { Loaded, Skeleton } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { PageHeader } from '../ui/PageHeader';
import { OtherRefusals } from './OtherRefusals';
import { PastTerms } from './PastTerms';
import { OpeningNotices } from './TermNotices';
import { TermSchedule } from './TermSchedule';

export function MyCoursesPage() {
  const { me } = useSession();
  const enrollments = useEnrollments({ poll: true, positions: true });
  return (
    <>
      <PageHeader title="My courses" lead="Your week, your credits and your waitlists.">
        <Link href="/settings" className="button">
          Add to calendar
        </Link>
        <Link href="/" className="button">
          Add courses
        </Link>
      </PageHeader>
      {me && <OwnHolds me={me} />}
      <OpeningNotices />
      <Loaded query={enrollments}>
        {(list) => (
          <>
            <OtherRefusals enrollments={list} />
            {list.length > 0 ? (
              <Schedule enrollments={list} />
            ) : (
              <div className="card">
                <Empty
                  icon={CalendarDays}
                  title="No courses yet"
                  text="Enroll in a course, and your week appears here."
                >
                  <Link href="/" className="button primary">
                    Browse the catalog
                  </Link>
                </Empty>
              </div>
            )}
          </>
        )}
      </Loaded>
      {me && <OwnRecord userId={me.userId} />}
      <PastTerms />
    </>
  );
}

function Schedule({ enrollments }: { enrollments: Enrollment[] }) {
  const terms = useSession().me?.terms;
  const courses = useQueries({ queries: enrollments.map(({ courseId }) => listedCourseQuery(courseId)) });
  if (courses.every((course) => course.isPending)) return <Skeleton />;
  const entries = enrollments
    .map((enrollment, i) => ({ enrollment, course: enrollment.removed ? undefined : courses[i]?.data }))
    .filter((_, i) => !courses[i]?.isPending);
  // Terms with no dates come last.
  const startOf = (termId?: string) => terms?.find((term) => term.termId === termId)?.startsOn ?? '9999';
  const termIds = [...new Set(entries.map(({ enrollment }) => enrollment.termId))]
    .sort()
    .sort((a, b) => startOf(a).localeCompare(startOf(b)));
  return (
    <>
      {courses.some(({ data, error }) => !data && error && statusOf(error) !== 404) && (
        <Notice tone="warn" title="Some details did not load">
          The week leaves those courses out.
        </Notice>
      )}
      {termIds.map((termId) => (
        <TermSchedule
          key={termId ?? ''}
          termId={termId}
          title={
            terms?.find((term) => term.termId === termId)?.name ??
            termId ??
            (termIds.length > 1 ? 'Other courses' : 'Your schedule')
          }
          entries={entries.filter(({ enrollment }) => enrollment.termId === termId)}
        />
      ))}
    </>
  );
}
