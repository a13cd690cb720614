import type { Schemas } from '../../api/client';
import { count, number, words } from '../../lib/format';
import { Badge } from '../../ui/Badge';
import { Notice } from '../../ui/Notice';
import { CourseById } from '../courses/CourseById';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { Findings } from './Findings';
import { Mapping } from './Mapping';
import { PreviewPanel } from './PreviewPanel';
import { refusedColumns } from './RefusedRows';
import { uploadEnrollments } from './upload';
import { type ImportProps, useImport } from './useImport';

/** Previews a file of enrollments, and starts the workflow that takes it in row by row. */
export function EnrollmentsPreview({ onStarted, ...props }: ImportProps & { onStarted: (workflowId: string) => void }) {
  const run = useImport(props, uploadEnrollments, ({ workflowId = '' }) => onStarted(workflowId));
  if (run.imported) return null;
  const check = run.preview.data;
  const changes = check ? check.counts.ENROLLED + check.counts.WAITLISTED + check.counts.CREDITS_CHANGED : 0;
  return (
    <>
      <PreviewPanel of={run} changes={changes} skipped={check?.skipped}>
        {check && <Summary check={check} changes={changes} />}
      </PreviewPanel>
      {check && check.overflows.length > 0 && (
        <Panel title="Courses with too few seats">
          <PagedTable
            label="Courses with too few seats"
            rows={check.overflows}
            rowKey={({ courseId }) => courseId}
            columns={[
              {
                name: 'Course',
                kind: 'title',
                cell: (o) => (
                  <>
                    <CourseById courseId={o.courseId} />
                    {o.poolId && <small>Pool {o.poolId} is full</small>}
                  </>
                ),
              },
              { name: 'Capacity', kind: 'number', cell: (o) => number(o.capacity) },
              { name: 'Left out', kind: 'number', cell: (o) => number(o.over) },
            ]}
          />
        </Panel>
      )}
      {check && check.entries.length > 0 && (
        <Panel title="Rows that would be refused">
          <div className="panel-body actions">
            {Object.entries(check.countsByCode).map(([code, n]) => (
              <Badge key={code}>
                {words(code)}: {number(n)}
              </Badge>
            ))}
          </div>
          <PagedTable
            label="Rows that would be refused"
            rows={check.entries}
            rowKey={({ row }) => row}
            columns={refusedColumns}
          />
        </Panel>
      )}
      <Mapping {...run.columns} />
    </>
  );
}

const some = (ids: string[]) => ids.slice(0, 10).join(', ') + (ids.length > 10 ? ', and more' : '');

function Summary({ check, changes }: { check: Schemas['MoveInCheck']; changes: number }) {
  const { counts, unknownStudents, unknownCourses } = check;
  return (
    <>
      <Notice tone="info" title={changes ? 'Ready to import' : 'This file changes nothing'}>
        {number(counts.ENROLLED)} to enroll, {number(counts.WAITLISTED)} to waitlist, {number(counts.CREDITS_CHANGED)}{' '}
        with other credits, {number(counts.UNCHANGED)} unchanged, {number(counts.SKIPPED)} dropped in the file.
      </Notice>
      {counts.REFUSED > 0 && (
        <Notice tone="warn" title={`${count(counts.REFUSED, 'row')} would be refused`}>
          The others go in all the same. You can mend these, and import the file again.
        </Notice>
      )}
      {unknownStudents.length > 0 && (
        <Notice tone="warn" title="Unknown students">
          {some(unknownStudents)}
        </Notice>
      )}
      {unknownCourses.length > 0 && (
        <Notice tone="warn" title="Unknown courses">
          {some(unknownCourses)}
        </Notice>
      )}
      <Findings kind="enrollments" result={check} />
    </>
  );
}
