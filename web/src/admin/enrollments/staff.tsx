import { api, call } from '../../api/client';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import type { Form } from '../ui/form';

const reasonField = (
  <Field label="Reason" hint="It goes into the audit trail.">
    <input name="reason" required maxLength={500} />
  </Field>
);

/** Asks for whichever of the two ids it was not given. */
export function StaffEnroll({ courseId, userId }: { courseId?: string; userId?: string }) {
  const submit = (form: Form) =>
    call(
      api.POST('/api/v1/admin/enrollments', {
        body: {
          courseId: courseId ?? form.text('courseId'),
          userId: userId ?? form.text('userId'),
          reason: form.text('reason'),
        },
      }),
    );
  return (
    <ChangeButton
      label={courseId ? 'Enroll a student' : 'Enroll in a course'}
      look="small"
      title={courseId ? `Enroll a student in ${courseId}` : `Enroll ${userId ?? 'a student'}`}
      action="Enroll"
      done="The enrollment is accepted."
      submit={submit}
    >
      <p>This waives the window, holds, credit limits, clashes and the waitlist’s order, but never capacity.</p>
      {!userId && (
        <Field label="Student id">
          <input name="userId" required maxLength={255} />
        </Field>
      )}
      {!courseId && (
        <Field label="Course code">
          <input name="courseId" required maxLength={50} />
        </Field>
      )}
      {reasonField}
    </ChangeButton>
  );
}

interface DropProps {
  courseId: string;
  userId: string;
  /** The place that is on screen. If the student's is another by now, nothing is dropped. */
  status?: 'CONFIRMED' | 'WAITLISTED';
}

export function StaffDrop({ courseId, userId, status }: DropProps) {
  const submit = (form: Form) =>
    call(
      api.DELETE('/api/v1/admin/enrollments/{courseId}/{userId}', {
        params: { path: { courseId, userId }, query: { ifStatus: status } },
        body: { reason: form.text('reason') },
      }),
    );
  return (
    <ChangeButton
      danger
      label="Drop"
      subject={`${userId} from ${courseId}`}
      look="small"
      title={`Drop ${userId} from ${courseId}?`}
      action="Drop student"
      done="The drop is accepted."
      submit={submit}
    >
      <p>The student is told, and their place goes to the next in line.</p>
      {reasonField}
    </ChangeButton>
  );
}
