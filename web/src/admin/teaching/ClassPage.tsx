import { LockKeyhole, Printer } from 'lucide-react';
import { Fragment } from 'react';
import { Link } from 'wouter';
import type { Course } from '../../api/client';
import { labelOf, titleOf } from '../../catalog/sections';
import { usePathId } from '../../lib/url';
import { DeadEnd } from '../../ui/DeadEnd';
import { PageHeader } from '../../ui/PageHeader';
import { CourseFacts } from '../courses/CourseFacts';
import { CourseStats } from '../courses/CourseStats';
import { CoursePermits } from '../records/Permits';
import { ClassList } from './ClassList';

export function ClassPage({ courses }: { courses: Course[] }) {
  const courseId = usePathId();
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
        lead={[labelOf(course), course.termId].filter(Boolean).join(' · ')}
        back={{ href: '/teaching', label: 'Teaching' }}
      >
        <button className="button" onClick={() => print()}>
          <Printer />
          Print
        </button>
      </PageHeader>
      <div className="unprinted">
        <CourseStats course={course} />
      </div>
      <ClassList courseId={courseId} status="CONFIRMED" />
      {Boolean(course.offeredCount) && <ClassList courseId={courseId} status="OFFERED" />}
      <ClassList courseId={courseId} status="WAITLISTED" />
      <div className="stack unprinted">
        <CoursePermits course={course} teaching />
        <CourseFacts course={course} />
      </div>
    </Fragment>
  );
}
