import { Link } from 'wouter';
import { useCourse } from '../api/courses';
import { EnrollButton } from '../enroll/EnrollButton';
import { PermitOffer } from '../enroll/PermitOffer';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { SeatOffer } from '../enroll/SeatOffer';
import { useEnrollments } from '../enroll/useEnrollments';
import { creditRange } from '../lib/format';
import { pathTo, usePathId } from '../lib/url';
import { TermNotices } from '../schedule/TermNotices';
import { useRights } from '../session/rights';
import { Facts } from '../ui/Facts';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Meetings } from './Meetings';
import { useOffersInWords } from './offers';
import { requirementFacts } from './requirements';
import { Seats } from './Seats';
import { instructorsOf, labelOf, titleOf } from './sections';

export function CoursePage() {
  const courseId = usePathId();
  const may = useRights();
  const mine = useEnrollments({ poll: true }).data?.some((enrollment) => enrollment.courseId === courseId);
  const found = useCourse(courseId);
  const offers = useOffersInWords(found.data);
  return (
    <Loaded query={found} subject="Course">
      {(course) => (
        <>
          <PageHeader
            title={titleOf(course)}
            lead={<span className="code">{labelOf(course)}</span>}
            back={{ href: '/', label: 'Catalog' }}
          />
          {course.termId && <TermNotices termId={course.termId} />}
          <SeatOffer courseId={courseId} />
          <PermitOffer course={course} />
          <RefusalNotice courseId={courseId} />
          <div className="course-page">
            <section className="card padded stack">
              <h2>About this course</h2>
              <p className="prose">{course.description || 'There is no description yet.'}</p>
              <Facts
                of={{
                  Department: course.department,
                  Term: course.termId,
                  'Class number': course.number,
                  Credits: creditRange(course),
                  'Taught by': instructorsOf(course),
                  'Taken with': course.needs?.map((need) => `a ${need} section`).join(' and '),
                  Meets: <Meetings meetings={course.meetings} dated />,
                  Waitlist: offers,
                  ...requirementFacts(course),
                }}
              />
            </section>
            <section className="card padded stack">
              <h2>Seats</h2>
              <Seats course={course} />
              <EnrollButton course={course} />
              {mine && <Link href="/my-courses">Drop or swap it under My courses</Link>}
              {may.view && (
                <Link href={pathTo('/admin/courses', courseId)} className="button">
                  {may.edit ? 'Manage this course' : 'Open in the office'}
                </Link>
              )}
            </section>
          </div>
        </>
      )}
    </Loaded>
  );
}
