import { api, call, type Course } from '../../api/client';
import { useSections } from '../../api/offerings';
import { labelOf, sameComponent } from '../../catalog/sections';
import { count, days, hours } from '../../lib/format';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import type { Form } from '../ui/form';
import { ReasonField } from '../ui/ReasonField';
import { useFollowed } from '../workflows/useFollowed';

export function CancelCourse({ course }: { course: Course }) {
  const { follow } = useFollowed();
  const submit = (form: Form) =>
    call(
      api.POST('/api/v1/admin/courses/{courseId}/cancel', {
        params: { path: { courseId: course.courseId } },
        body: { reason: form.text('reason'), moveTo: form.text('moveTo') || undefined },
      }),
    ).then(follow);
  return (
    <ChangeButton
      danger
      label="Cancel course"
      title={`Cancel ${labelOf(course)}?`}
      action="Cancel and drop students"
      keep="Keep the course"
      done="The cancellation has started."
      submit={submit}
    >
      <p>
        It leaves the catalog, and its waitlist ends. It has{' '}
        {count(course.enrollmentCount - (course.offeredCount ?? 0), 'student')}: whoever is not moved is dropped, from
        its linked sections too. All are told. This can’t be undone.
      </p>
      <ReasonField hint="The students see it." />
      <MoveTo course={course} />
    </ChangeButton>
  );
}

function MoveTo({ course }: { course: Course }) {
  const others = useSections(course).data?.filter(
    (one) => one.courseId !== course.courseId && sameComponent(one, course),
  );
  const describe = (one: Course) =>
    [
      labelOf(one),
      ...one.meetings.map((m) => `${days(m)} ${hours(m)}`),
      `${count(one.availableSeats, 'seat')} left`,
    ].join(' · ');
  return (
    <>
      <Field label="Move students to" hint="A course id, or blank. Those who fit move, in the order they enrolled.">
        <input name="moveTo" list="other-sections" maxLength={50} autoComplete="off" />
      </Field>
      <datalist id="other-sections">
        {others?.map((one) => (
          <option key={one.courseId} value={one.courseId} label={describe(one)} />
        ))}
      </datalist>
    </>
  );
}
