import { useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import { Link } from 'wouter';
import { api, call, type Course, type Schemas } from '../api/client';
import { loadCourse, seatsRefreshMs } from '../api/courses';
import { EnrollButton } from '../enroll/EnrollButton';
import { PermitOffer } from '../enroll/PermitOffer';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { SeatOffer } from '../enroll/SeatOffer';
import { useEnrollments } from '../enroll/useEnrollments';
import { creditRange } from '../lib/format';
import { pathTo, usePathId } from '../lib/url';
import { PlanButton } from '../plan/PlanButton';
import { TermNotices } from '../schedule/TermNotices';
import { useRights } from '../session/rights';
import { useSession } from '../session/session';
import { Facts } from '../ui/Facts';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { previewing } from '../week/preview';
import { catalogPath } from './lastSearch';
import { Meetings } from './Meetings';
import { OfferingSections } from './OfferingSections';
import { useOffersInWords } from './offers';
import { Seats } from './Seats';
import { instructorsOf, labelOf, titleOf } from './sections';
import { WhoMayTake } from './WhoMayTake';
import { WithWeek } from './WithWeek';

async function load(courseId: string, signal: AbortSignal) {
  const offering = await call(
    api.GET('/api/v1/courses/{courseId}/offering', { params: { path: { courseId } }, signal }),
  );
  // Staff can open a removed course, which is no longer of its offering.
  const course = offering.courses.find((one) => one.courseId === courseId) ?? (await loadCourse(courseId));
  return { ...offering, course };
}

function SeatsCard({ course }: { course: Course }) {
  const may = useRights();
  const mine = useEnrollments().data?.some(({ courseId }) => courseId === course.courseId);
  return (
    <section className="card padded stack seats-card" {...previewing([course])}>
      <h2>Seats</h2>
      <Seats course={course} />
      <EnrollButton course={course} />
      <PlanButton course={course} />
      {mine && <Link href="/my-courses">Drop or swap it under My courses</Link>}
      {may.view && (
        <Link href={pathTo('/admin/courses', course.courseId)} className="button">
          {may.edit ? 'Manage this course' : 'Open in the office'}
        </Link>
      )}
    </section>
  );
}

function About({ course, crossListed = [] }: { course: Course; crossListed?: Schemas['CrossListing'][] }) {
  const term = useSession().me?.terms.find(({ termId }) => termId === course.termId);
  const offers = useOffersInWords(course);
  const twins = crossListed
    .filter(({ poolId }) => poolId === course.poolId)
    .map((twin, i) => (
      <Fragment key={twin.courseId}>
        {i > 0 && ', '}
        <Link href={pathTo('/courses', twin.courseId)}>{labelOf(twin)}</Link>
      </Fragment>
    ));
  return (
    <section className="card padded stack">
      <h2>About this course</h2>
      <p className="prose">{course.description || 'There is no description yet.'}</p>
      <Facts
        of={{
          Meets: <Meetings meetings={course.meetings} dated />,
          'Taught by': instructorsOf(course),
          Credits: creditRange(course),
          'Taken with': course.needs?.map((need) => `a ${need} section`).join(' and '),
          'Shares seats with': twins.length > 0 ? twins : undefined,
          Waitlist: offers,
          Department: course.department,
          Term: term?.name ?? course.termId,
          'Class number': course.number,
        }}
      />
    </section>
  );
}

/** An offering's page, about one of its sections. */
export function CoursePage() {
  useEnrollments({ poll: true });
  const courseId = usePathId();
  const found = useQuery({
    queryKey: ['courses', 'page', courseId],
    queryFn: ({ signal }) => load(courseId, signal),
    refetchInterval: seatsRefreshMs,
  });
  return (
    <Loaded query={found} subject="Course">
      {({ course, courses, crossListed }) => (
        <Fragment key={courseId}>
          <PageHeader
            title={titleOf(course)}
            lead={<span className="code">{labelOf(course)}</span>}
            back={{ href: catalogPath(), label: 'Catalog' }}
          />
          {course.termId && <TermNotices termId={course.termId} />}
          <SeatOffer courseId={courseId} />
          <PermitOffer course={course} />
          <RefusalNotice courseId={courseId} />
          <WithWeek termId={course.archived ? undefined : course.termId}>
            <div className="course-summary">
              <SeatsCard course={course} />
              <About course={course} crossListed={crossListed} />
            </div>
            <WhoMayTake course={course} />
            {courses.length > 1 && <OfferingSections course={course} sections={courses} />}
          </WithWeek>
        </Fragment>
      )}
    </Loaded>
  );
}
