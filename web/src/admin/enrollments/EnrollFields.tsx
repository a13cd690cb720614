import { useState } from 'react';
import type { Course } from '../../api/client';
import { Meetings } from '../../catalog/Meetings';
import { labelOf, offeredWith, titleOf } from '../../catalog/sections';
import { CreditsField } from '../../enroll/CreditsField';
import { SectionChoices } from '../../enroll/SectionChoices';
import { useLinkedSet } from '../../enroll/useLinkedSet';
import { count } from '../../lib/format';
import { useDebounced } from '../../lib/useDebounced';
import { Field } from '../../ui/Field';
import { CourseInput } from '../courses/CourseInput';
import { LinkedWarning } from './LinkedWarning';
import { useCourseIfAny, useSeatsOf } from './queries';

/** Asks for whichever of the two ids it was not given, and then for what the course leaves open. */
export function EnrollFields({
  courseId,
  userId,
  replaces,
}: {
  courseId?: string;
  userId?: string;
  replaces?: string;
}) {
  const [typedUser, setTypedUser] = useState('');
  const [typedCourse, setTypedCourse] = useState('');
  const held = useSeatsOf(useDebounced(userId ?? typedUser.trim()));
  const wanted = courseId ?? typedCourse.trim();
  const course = useCourseIfAny(useDebounced(wanted));
  const old = useCourseIfAny(replaces);
  return (
    <>
      {!userId && (
        <Field label="Student id">
          <input name="userId" required maxLength={255} onChange={({ target }) => setTypedUser(target.value)} />
        </Field>
      )}
      {!courseId && <CourseInput value={typedCourse} onChange={setTypedCourse} old={old} />}
      {course?.courseId === wanted && <Choices key={wanted} course={course} held={held} />}
      {userId && old && course && !offeredWith(old, course) && (
        <LinkedWarning courseId={old.courseId} userId={userId} />
      )}
    </>
  );
}

function Choices({ course, held }: { course: Course; held: string[] }) {
  const set = useLinkedSet(course, held);
  return (
    <>
      <div>
        <strong>{labelOf(course)}</strong> · {titleOf(course)} · {count(course.availableSeats, 'seat')} left
        <Meetings meetings={course.meetings} />
      </div>
      <CreditsField course={course} />
      <SectionChoices set={set} />
      <input type="hidden" name="with" value={JSON.stringify(set.chosen.map(({ courseId }) => courseId))} />
    </>
  );
}
