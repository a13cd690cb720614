import { useMutation } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { Skeleton } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { Pager } from '../../ui/Pager';
import { CourseById } from '../courses/CourseById';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

/** The seats of a term whose students don't meet the prerequisites now. */
export function UnmetPrerequisites({ termId }: { termId: string }) {
  // It reads every transcript of the term. Unlike a query, a mutation runs only when it is asked to.
  const report = useMutation({
    mutationFn: (page: number) =>
      call(
        api.GET('/api/v1/admin/terms/{termId}/reports/prerequisites', {
          params: { path: { termId }, query: { page, size: 50 } },
        }),
      ),
  });
  const check = (
    <button className="button small" disabled={report.isPending} onClick={() => report.mutate(0)}>
      {report.isIdle ? 'Check now' : 'Check again'}
    </button>
  );
  return (
    <Panel title="Unmet prerequisites" actions={check}>
      {report.isIdle && (
        <p className="panel-body muted">
          Lists the students whose seat needs more than they have now, as after a late grade. It may take a while, and
          drops nobody.
        </p>
      )}
      {report.isPending && <Skeleton />}
      {report.error && <Notice tone="bad">{report.error.message}.</Notice>}
      {report.data && (
        <>
          <Table
            label="Unmet prerequisites"
            rows={report.data.content}
            rowKey={(_, i) => i}
            empty={<Nothing>Every seated student meets them, or has a permit.</Nothing>}
            columns={[
              {
                name: 'Student',
                kind: 'title',
                cell: (u) => <Named kind="users" id={u.userId} name={u.username} detail={u.userId} />,
              },
              {
                name: 'Course',
                cell: (u) => <CourseById courseId={u.courseId} name={u.courseName} />,
              },
              { name: 'Missing', cell: (u) => u.missing },
            ]}
          />
          <Pager of={report.data} onPage={report.mutate} />
        </>
      )}
    </Panel>
  );
}
