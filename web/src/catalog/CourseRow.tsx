import type { ComponentProps } from 'react';
import { EnrollButton } from '../enroll/EnrollButton';
import { PermitOffer } from '../enroll/PermitOffer';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { SeatOffer } from '../enroll/SeatOffer';
import { CourseTitle } from './CourseTitle';
import { Meetings } from './Meetings';
import { requirementsOf } from './requirements';
import { Seats } from './Seats';

export function CourseRow(props: ComponentProps<typeof EnrollButton>) {
  const { course } = props;
  return (
    <li className="course-row">
      <CourseTitle course={course} requirements={requirementsOf(course)} />
      <Meetings meetings={course.meetings} />
      <Seats course={course} />
      <EnrollButton {...props} />
      <SeatOffer courseId={course.courseId} replaces={props.replaces} onAccepted={props.onAccepted} />
      <PermitOffer {...props} />
      <RefusalNotice courseId={course.courseId} />
    </li>
  );
}
