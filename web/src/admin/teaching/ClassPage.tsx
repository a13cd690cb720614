import { LockKeyhole } from 'lucide-react';
import { Fragment } from 'react';
import { Link } from 'wouter';
import type { Course } from '../../api/client';
import { labelOf, titleOf } from '../../catalog/sections';
import { usePathId } from '../../lib/url';
import { DeadEnd } from '../../ui/DeadEnd';
import { PageHeader } from '../../ui/PageHeader';
import { CourseFacts } from '../courses/CourseFacts';
import { CourseStats } from '../courses/CourseStats';
import { Rosters } from '../courses/Roster';
import { CoursePermits } from '../records/Permits';
import { useTermName } from '../terms/queries';
import { PrintButton } from '../ui/PrintButton';

export function ClassPage({ courses }: { courses: Course[] }) {
  const courseId = usePathId();
  const nameOf = useTermName();
  const course = courses.find((one) => one.courseId === courseId);
  if (!course)
    return (
      <DeadEnd icon={LockKeyhole} title="Not one of your courses" text="This page is for the course’s instructors.">
        <Link href="/teaching" className="button">
          See your courses
        </Link>
      </DeadEnd>
    );
  return (
    <Fragment key={courseId}>
      <PageHeader
        title={titleOf(course)}
        lead={[labelOf(course), course.termId && nameOf(course.termId)].filter(Boolean).join(' · ')}
        back={{ href: '/teaching', label: 'Teaching' }}
      >
        <PrintButton />
      </PageHeader>
      <div className="unprinted">
        <CourseStats course={course} />
      </div>
      <Rosters course={course} />
      <div className="stack unprinted">
        <CoursePermits course={course} teaching />
        <CourseFacts course={course} />
      </div>
    </Fragment>
  );
}
