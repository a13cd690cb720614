import { useState } from 'react';
import { api, call, type Course, type Meeting } from '../../api/client';
import { date, days, hours } from '../../lib/format';
import { Field } from '../../ui/Field';
import { useTerms } from '../terms/queries';
import { type Attempt, changesIn, type Editable, saveEdit } from '../ui/edit';
import { creditsInput, type Form } from '../ui/form';
import { FormDialog } from '../ui/FormDialog';
import { MeetingsEditor } from './MeetingsEditor';

const seatsInput = { type: 'number', min: 0, max: 1_000_000 };

const fieldsOf = (form: Form) => ({
  courseName: form.text('courseName'),
  department: form.text('department'),
  description: form.text('description'),
  termId: form.text('termId') || null,
  totalCapacity: form.number('totalCapacity') ?? 0,
  waitlistCapacity: form.number('waitlistCapacity'),
  credits: form.number('credits'),
  meetings: JSON.parse(form.text('meetings')) as Meeting[],
});

const inWords = (m: Meeting) =>
  [days(m), hours(m), m.from && `from ${date(m.from)}`, m.until && `until ${date(m.until)}`].filter(Boolean).join(' ');

function editable(course: Course): Editable<Course, ReturnType<typeof fieldsOf>> {
  const path = { courseId: course.courseId };
  return {
    opened: course,
    read: () => api.GET('/api/v1/courses/{courseId}', { params: { path } }),
    write: (body, header) => call(api.PATCH('/api/v1/courses/{courseId}', { params: { path, header }, body })),
    show: (row) => ({
      courseName: ['Name', row.courseName],
      department: ['Department', row.department],
      description: ['Description', row.description],
      termId: ['Term', row.termId],
      totalCapacity: ['Capacity', row.totalCapacity],
      waitlistCapacity: ['Waitlist limit', row.waitlistCapacity],
      credits: ['Credits', row.credits],
      meetings: ['Meeting time', row.meetings.map(inWords).join('; ')],
    }),
  };
}

/** Edits a course, or adds one. */
export function CourseForm({ course, onClose }: { course?: Course; onClose: () => void }) {
  const [meetings, setMeetings] = useState(course?.meetings ?? []);
  const terms = useTerms().data;
  const submit = (form: Form, attempt: Attempt) =>
    course
      ? saveEdit(editable(course), changesIn(form, fieldsOf, attempt), attempt)
      : call(api.POST('/api/v1/courses', { body: { courseId: form.text('courseId'), ...fieldsOf(form) } }));
  return (
    <FormDialog
      wide
      title={course ? `Edit ${course.courseId}` : 'Add a course'}
      action="Save course"
      done="The course is saved."
      submit={submit}
      onClose={onClose}
    >
      <div className="fields">
        {!course && (
          <Field label="Code">
            <input name="courseId" required maxLength={50} />
          </Field>
        )}
        <Field label="Name">
          <input name="courseName" required maxLength={255} defaultValue={course?.courseName} />
        </Field>
        <Field label="Department">
          <input name="department" maxLength={100} defaultValue={course?.department} />
        </Field>
      </div>
      <div className="fields narrow">
        <Field label="Capacity">
          <input name="totalCapacity" required {...seatsInput} defaultValue={course?.totalCapacity} />
        </Field>
        <Field label="Waitlist limit" hint="Blank for no limit.">
          <input name="waitlistCapacity" {...seatsInput} defaultValue={course?.waitlistCapacity} />
        </Field>
        <Field label="Credits">
          <input name="credits" {...creditsInput} defaultValue={course?.credits} />
        </Field>
        <Field label="Term" hint="Rules need a term.">
          <input name="termId" list="terms" maxLength={50} defaultValue={course?.termId} />
        </Field>
      </div>
      <datalist id="terms">
        {terms?.map(({ termId }) => (
          <option key={termId} value={termId} />
        ))}
      </datalist>
      <Field label="Description">
        <textarea name="description" rows={3} maxLength={10_000} defaultValue={course?.description} />
      </Field>
      <MeetingsEditor meetings={meetings} onChange={setMeetings} />
      <input type="hidden" name="meetings" value={JSON.stringify(meetings)} />
    </FormDialog>
  );
}
