import { useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import { Link } from 'wouter';
import { api, call, type Course } from '../../api/client';
import { courseQuery } from '../../api/courses';
import { labelOf, titleOf } from '../../catalog/sections';
import { pathTo, usePathId } from '../../lib/url';
import { useRights } from '../../session/rights';
import { Loaded } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { SeriesChart } from '../charts/SeriesChart';
import { useRange } from '../charts/useRange';
import { PoolPanel } from '../pools/PoolPanel';
import { CoursePermits } from '../records/Permits';
import { Clashes } from '../terms/Clashes';
import { useIsArchived, useTermName } from '../terms/queries';
import { ChangeButton } from '../ui/ChangeButton';
import { ExportButton } from '../ui/ExportButton';
import { live } from '../ui/live';
import { Panel } from '../ui/Panel';
import { PrintButton } from '../ui/PrintButton';
import { useFollowed } from '../workflows/useFollowed';
import { WorkflowProgress } from '../workflows/WorkflowProgress';
import { CancelCourse } from './CancelCourse';
import { CancelResult } from './CancelResult';
import { CourseFacts } from './CourseFacts';
import { CourseStats } from './CourseStats';
import { EditCourse } from './EditCourse';
import { OtherSections } from './OtherSections';
import { Rosters } from './Roster';

const hasStudents = ({ enrollmentCount, waitlistCount }: Course) => enrollmentCount + waitlistCount > 0;

export function CourseDetailPage() {
  const courseId = usePathId();
  const found = useQuery({ ...courseQuery(courseId), refetchInterval: live.refetchInterval });
  const { span, picker } = useRange(found.data?.termId);
  const figures = useQuery({
    ...live,
    queryKey: ['courseAnalytics', courseId, span],
    queryFn: () =>
      call(api.GET('/api/v1/admin/analytics/courses/{courseId}', { params: { path: { courseId }, query: span } })),
  });
  const readOnly = useIsArchived()(found.data?.termId) || Boolean(found.data?.archived);
  const { edit } = useRights();
  const nameOf = useTermName();
  const { workflowId } = useFollowed();
  const loadFile = () =>
    call(
      api.GET('/api/v1/admin/export/enrollments', { params: { query: { courseId, sort: 'name' } }, parseAs: 'blob' }),
    );
  return (
    <Loaded query={found} subject="Course">
      {(course) => (
        <Fragment key={courseId}>
          <PageHeader
            title={titleOf(course)}
            lead={[labelOf(course), course.department, course.termId && nameOf(course.termId)]
              .filter(Boolean)
              .join(' · ')}
            back={{ href: '/admin/courses', label: 'Courses' }}
          >
            <PrintButton />
            <ExportButton name={`${courseId}-roster`} load={loadFile} />
            {!readOnly && (
              <>
                <EditCourse course={course} />
                <RemoveOrRestore course={course} />
                {(course.isActive || hasStudents(course)) && <CancelCourse course={course} />}
              </>
            )}
          </PageHeader>
          {readOnly && (
            <Notice tone="info" title="This course is read-only">
              Its term, <Link href={pathTo('/admin/terms', course.termId ?? '')}>{nameOf(course.termId ?? '')}</Link>,
              is archived.
            </Notice>
          )}
          {!course.isActive && (
            <Notice tone="warn" title="This course is removed">
              It takes no one new.{hasStudents(course) && ' Its students stay, unless you cancel it.'}
            </Notice>
          )}
          {workflowId && (
            <WorkflowProgress key={workflowId} title="Cancellation" workflowId={workflowId} Result={CancelResult} />
          )}
          <div className="unprinted">
            <CourseStats course={course} />
          </div>
          <Rosters course={course} editable={edit && !readOnly} />
          <div className="stack unprinted">
            <CourseFacts course={course} />
            {course.poolId && <PoolPanel poolId={course.poolId} readOnly={readOnly} />}
            <Panel title="Enrollments over time" actions={picker}>
              <Loaded query={figures}>
                {({ timeSeries }) => <SeriesChart series={timeSeries} timeZone={span.timeZone} />}
              </Loaded>
            </Panel>
            <CoursePermits course={course} />
            {course.termId && course.isActive && <Clashes termId={course.termId} courseId={courseId} />}
            {course.code && <OtherSections course={course} />}
          </div>
        </Fragment>
      )}
    </Loaded>
  );
}

function RemoveOrRestore({ course }: { course: Course }) {
  const { courseId, isActive } = course;
  const params = { path: { courseId } };
  return isActive ? (
    <ChangeButton
      danger
      label="Remove"
      title={`Remove ${labelOf(course)}?`}
      action="Remove course"
      done="The course is removed."
      submit={() => call(api.DELETE('/api/v1/courses/{courseId}', { params }))}
    >
      <p>
        It leaves the catalog and takes no one new. Its students keep their seats and are told. You can restore it
        later.
      </p>
    </ChangeButton>
  ) : (
    <ChangeButton
      label="Restore"
      title={`Restore ${labelOf(course)}?`}
      action="Restore course"
      done="The course is restored."
      submit={() => call(api.PATCH('/api/v1/courses/{courseId}', { params, body: { isActive: true } }))}
    >
      <p>It returns to the catalog, and students can enroll again.</p>
    </ChangeButton>
  );
}
