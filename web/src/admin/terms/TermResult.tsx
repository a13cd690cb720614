import { Link } from 'wouter';
import { count, number } from '../../lib/format';
import { Notice } from '../../ui/Notice';
import { CourseById } from '../courses/CourseById';
import { PagedTable } from '../ui/PagedTable';
import type { ResultProps } from '../workflows/WorkflowProgress';
import { TermName } from './queries';
import { inTerm } from './workingTerm';

interface Archival {
  archived: boolean;
  courses: number;
  enrollments: number;
  waitsEnded: number;
}

interface Rollover {
  to: string;
  created: number;
  existing: number;
  pools: number;
  datesCleared: number;
  skippedCount: number;
  skipped?: { courseId: string; reason: string }[] | null;
}

const isArchival = (result: object): result is Archival => 'archived' in result;

const isRollover = (result: object): result is Rollover => 'created' in result;

/** The result of archiving, unarchiving or a rollover. */
export function TermResult({ result }: ResultProps) {
  if (isRollover(result)) return <RolloverResult {...result} />;
  if (!isArchival(result)) return null;
  const { archived, courses, enrollments, waitsEnded } = result;
  return (
    <p className="panel-body">
      {archived ? 'Archived' : 'Unarchived'} {count(courses, 'course')} and {count(enrollments, 'enrollment')}.
      {waitsEnded > 0 && ` ${count(waitsEnded, 'place')} on waitlists ended.`}
    </p>
  );
}

function RolloverResult({ to, created, existing, pools, datesCleared, skippedCount, skipped }: Rollover) {
  return (
    <>
      <div className="panel-body stack">
        <p>
          Copied {count(created, 'course')} and {count(pools, 'pool')} into{' '}
          <Link href={inTerm('/admin/courses', to)}>
            <TermName termId={to} />
          </Link>
          .{existing > 0 && ` It had ${number(existing)} of them already.`}
        </p>
        {datesCleared > 0 && (
          <Notice tone="warn">The meetings of {count(datesCleared, 'course')} lost their first and last days.</Notice>
        )}
        {skippedCount > 0 && <Notice tone="warn">{count(skippedCount, 'course')} could not be copied.</Notice>}
      </div>
      <PagedTable
        label="Courses that were not copied"
        rows={skipped ?? []}
        rowKey={({ courseId }) => courseId}
        columns={[
          { name: 'Course', kind: 'title', cell: ({ courseId }) => <CourseById courseId={courseId} /> },
          { name: 'Why it was not copied', cell: ({ reason }) => reason },
        ]}
      />
    </>
  );
}
