import { api, call, type Course } from '../../api/client';
import { labelOf } from '../../catalog/sections';
import { useLabel } from '../courses/CourseById';
import { ChangeButton } from '../ui/ChangeButton';
import type { Form } from '../ui/form';
import { ReasonField } from '../ui/ReasonField';
import { EnrollFields } from './EnrollFields';
import { LinkedWarning } from './LinkedWarning';

const overCapacityBox = (
  <label className="check">
    <input type="checkbox" name="overCapacity" />
    Over capacity: seat them even if it is full. The roster then names you.
  </label>
);

const waivers = (
  <p>
    This waives the window, holds, credit limits, clashes, prerequisites, restrictions, consent, reserves and the
    waitlist’s order, but never links.
  </p>
);

interface Known {
  courseId?: string;
  userId?: string;
  replaces?: string;
}

const enroll = (known: Known) => (form: Form) =>
  call(
    api.POST('/api/v1/admin/enrollments', {
      body: {
        courseId: known.courseId ?? form.text('courseId'),
        userId: known.userId ?? form.text('userId'),
        replaces: known.replaces,
        with: JSON.parse(form.text('with') || '[]') as string[],
        credits: form.number('credits') ?? undefined,
        overCapacity: form.text('overCapacity') !== '',
        reason: form.text('reason'),
      },
    }),
  );

export function StaffEnroll({ course, userId }: { course?: Course; userId?: string }) {
  const courseId = course?.courseId;
  return (
    <ChangeButton
      wide
      label={courseId ? 'Enroll a student' : 'Enroll in a course'}
      look="small"
      title={course ? `Enroll a student in ${labelOf(course)}` : `Enroll ${userId ?? 'a student'}`}
      action="Enroll"
      done="The enrollment is accepted."
      submit={enroll({ courseId, userId })}
    >
      {waivers}
      <EnrollFields courseId={courseId} userId={userId} />
      {overCapacityBox}
      <ReasonField />
    </ChangeButton>
  );
}

function StaffSwap({ courseId, userId }: Place) {
  const label = useLabel(courseId);
  return (
    <ChangeButton
      wide
      label="Swap"
      subject={`${userId} out of ${label}`}
      look="small"
      title={`Swap ${userId} out of ${label}`}
      action="Swap"
      done="The swap is accepted."
      submit={enroll({ userId, replaces: courseId })}
    >
      <p>The student gives up this seat only if they get the other.</p>
      {waivers}
      <EnrollFields userId={userId} replaces={courseId} />
      {overCapacityBox}
      <ReasonField />
    </ChangeButton>
  );
}

interface Place {
  courseId: string;
  userId: string;
  /** The place that is on screen. If the student's is another by now, nothing is dropped. */
  status?: 'CONFIRMED' | 'WAITLISTED' | 'OFFERED';
}

function StaffDrop({ courseId, userId, status }: Place) {
  const label = useLabel(courseId);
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
      subject={`${userId} from ${label}`}
      look="small"
      title={`Drop ${userId} from ${label}?`}
      action="Drop student"
      done="The drop is accepted."
      submit={submit}
    >
      <p>The student is told, and their place goes to the next in line.</p>
      {status === 'CONFIRMED' && <LinkedWarning courseId={courseId} userId={userId} />}
      <ReasonField />
    </ChangeButton>
  );
}

/** A student who is removed can be given no seat, so `dropOnly` leaves the swap out. */
export function PlaceActions({ dropOnly, ...place }: Place & { dropOnly?: boolean }) {
  return (
    <div className="row-actions">
      {place.status === 'CONFIRMED' && !dropOnly && <StaffSwap {...place} />}
      <StaffDrop {...place} />
    </div>
  );
}
