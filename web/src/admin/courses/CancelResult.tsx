import { Link } from 'wouter';
import { count, number } from '../../lib/format';
import { pathTo } from '../../lib/url';
import { Pager } from '../../ui/Pager';
import { Named } from '../ui/Named';
import { Table } from '../ui/Table';
import type { ResultProps } from '../workflows/WorkflowProgress';
import { LabelById } from './CourseById';

interface Cancellation {
  moveTo?: string;
  enrolled: number;
  waitlisted: number;
  moved: number;
  refusals?: Record<string, number> | null;
  notMoved?: { userId: string; reason: string }[];
}

const isCancellation = (result: object): result is Cancellation => 'moved' in result;

export function CancelResult({ result, paging }: ResultProps) {
  if (!isCancellation(result)) return null;
  const { moveTo, enrolled, waitlisted, moved, refusals, notMoved = [] } = result;
  const unfit = Object.values(refusals ?? {}).reduce((sum, n) => sum + n, 0);
  return (
    <>
      <p className="panel-body">
        It had {count(enrolled, 'student')}, and {number(waitlisted)} waiting.{' '}
        {moveTo ? (
          <>
            {number(moved)} moved to{' '}
            <Link href={pathTo('/admin/courses', moveTo)}>
              <LabelById courseId={moveTo} />
            </Link>
            , and {number(unfit)} did not fit. {unfit > 0 && 'Those are dropped.'}
          </>
        ) : (
          'All are dropped.'
        )}
      </p>
      <Table
        label="Students who did not fit"
        rows={notMoved}
        rowKey={({ userId }) => userId}
        columns={[
          { name: 'Student', kind: 'title', cell: ({ userId }) => <Named kind="users" id={userId} /> },
          { name: 'Why not moved', cell: ({ reason }) => reason },
        ]}
      />
      <Pager of={{ ...paging, totalElements: unfit }} onPage={paging.onPage} />
    </>
  );
}
