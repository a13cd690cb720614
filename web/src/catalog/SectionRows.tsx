import { useState } from 'react';
import { Link } from 'wouter';
import { EnrollButton } from '../enroll/EnrollButton';
import { PermitOffer } from '../enroll/PermitOffer';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { SeatOffer } from '../enroll/SeatOffer';
import { count } from '../lib/format';
import { pathTo } from '../lib/url';
import { PlanButton } from '../plan/PlanButton';
import { useRights } from '../session/rights';
import { Badge } from '../ui/Badge';
import { previewing } from '../week/preview';
import { Meetings } from './Meetings';
import { requirementsOf } from './requirements';
import { Seats } from './Seats';
import { instructorsOf, labelOf } from './sections';
import type { Row } from './steady';

/** What the heading above some rows says already. */
interface Said {
  name: string;
  requirements?: string;
}

function SectionRow({ course, said, marked }: { course: Row; said: Said; marked: boolean }) {
  const { courseId, courseName, section, component } = course;
  const student = useRights().enroll;
  const short = [section, component].filter(Boolean).join(' ');
  const subject = [courseName !== said.name && courseName, course.topic].filter(Boolean).join(': ');
  const requirements = requirementsOf(course);
  return (
    <div className="section-row" aria-current={marked || undefined} {...previewing([course])}>
      <div className="section-name">
        {course.code && (
          <Link href={pathTo('/courses', courseId)} aria-label={`${short || courseId}, of ${course.code}`}>
            {short || courseId}
          </Link>
        )}
        {subject && <p>{subject}</p>}
        <p className="muted">{instructorsOf(course)}</p>
        {requirements && requirements !== said.requirements && <p className="requirements">{requirements}</p>}
      </div>
      <Meetings meetings={course.meetings} />
      <Seats course={course} />
      {student && (
        <div className="section-actions">
          {marked ? (
            <Badge tone="info">This section</Badge>
          ) : (
            <>
              <PlanButton course={course} />
              <EnrollButton course={course} />
            </>
          )}
        </div>
      )}
      {student && !marked && (
        <>
          <SeatOffer courseId={courseId} />
          <PermitOffer course={course} />
          <RefusalNotice courseId={courseId} />
        </>
      )}
    </div>
  );
}

const step = 20;

interface Props {
  courses: Row[];
  /** Names the list. */
  of: string;
  said: Said;
  /** How many show until more are asked for. */
  first: number;
  /** The section that the page is about. It always shows. */
  markedId?: string;
}

/** Sections, a few at a time, since some offerings have hundreds. */
export function SectionRows({ courses, of, said, first, markedId }: Props) {
  // A button that hid one row would be no shorter than the row.
  const [least] = useState(courses.length === first + 1 ? first + 1 : first);
  const [most, setMost] = useState(least);
  const shown = courses.filter(({ courseId }, i) => i < most || courseId === markedId);
  const hidden = courses.length - shown.length;
  const several = courses.length > 1;
  const more =
    hidden > step ? `Show ${step} more of ${count(hidden, 'section')}` : `Show ${count(hidden, 'more section')}`;
  const action = hidden > 0 ? more : 'Show fewer';
  return (
    <>
      <div role={several ? 'list' : undefined} aria-label={several ? `Sections of ${of}` : undefined}>
        {shown.map((course) => (
          <div
            key={course.courseId}
            role={several ? 'listitem' : undefined}
            aria-label={several ? labelOf(course) : undefined}
          >
            <SectionRow course={course} said={said} marked={course.courseId === markedId} />
          </div>
        ))}
      </div>
      {(hidden > 0 || most > least) && (
        <button
          type="button"
          className="more-sections"
          aria-label={`${action}: ${of}`}
          onClick={({ currentTarget }) => {
            setMost(hidden > 0 ? most + step : least);
            if (hidden === 0) requestAnimationFrame(() => currentTarget.scrollIntoView({ block: 'nearest' }));
          }}
        >
          {action}
        </button>
      )}
    </>
  );
}
