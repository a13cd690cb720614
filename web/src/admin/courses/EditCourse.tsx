import { useState } from 'react';
import { api, call, type Course, type Meeting, type Schemas } from '../../api/client';
import { instructorsOf, labelOf } from '../../catalog/sections';
import { date, days, hours } from '../../lib/format';
import { useRights } from '../../session/rights';
import { DialogButton } from '../../ui/DialogButton';
import { Field } from '../../ui/Field';
import { useIsArchived, useTerms } from '../terms/queries';
import { useWorkingTerm } from '../terms/workingTerm';
import { useZones } from '../terms/zones';
import { type Attempt, changesIn, type Editable, saveEdit } from '../ui/edit';
import { creditsInput, type Form, offerHoursInput, seatsInput } from '../ui/form';
import { FormDialog } from '../ui/FormDialog';
import { InstructorsEditor } from './InstructorsEditor';
import { MeetingsEditor } from './MeetingsEditor';
import { PrerequisitesEditor } from './PrerequisitesEditor';
import { reservesInWords } from './reserves';
import { ReservesEditor, reservesIn } from './ReservesEditor';
import { SectionFields } from './SectionFields';

const fieldsOf = (form: Form) => ({
  courseName: form.text('courseName'),
  department: form.text('department'),
  description: form.text('description'),
  termId: form.text('termId') || null,
  totalCapacity: form.number('totalCapacity') ?? 0,
  waitlistCapacity: form.number('waitlistCapacity'),
  offerHours: form.number('offerHours'),
  credits: form.number('credits'),
  meetings: JSON.parse(form.text('meetings')) as Meeting[],
  creditsMax: form.number('creditsMax'),
  code: form.text('code') || null,
  number: form.text('number') || null,
  section: form.text('section') || null,
  component: form.text('component').toUpperCase() || null,
  topic: form.text('topic') || null,
  // Spelled and ordered as the API has them, so that the two compare.
  needs: form
    .list('needs')
    .map((need) => need.toUpperCase())
    .sort(),
  group: form.text('group') || null,
  repeatable: form.text('repeatable') !== '',
  poolId: form.text('poolId') || null,
  instructors: JSON.parse(form.text('instructors')) as Schemas['Instructor'][],
  prerequisites: JSON.parse(form.text('prerequisites')) as Schemas['Prerequisite'],
  restrictedTo: form.list('restrictedTo'),
  consent: form.text('consent') !== '',
  reserves: reservesIn(form),
});

const inWords = (m: Meeting) =>
  [days(m), hours(m), m.from && `from ${date(m.from)}`, m.until && `until ${date(m.until)}`, m.room && `in ${m.room}`]
    .filter(Boolean)
    .join(' ');

function editable(course: Course, timeZone: string): Editable<Course, ReturnType<typeof fieldsOf>> {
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
      offerHours: ['Offer hours', row.offerHours],
      credits: ['Credits', row.credits],
      meetings: ['Meeting time', row.meetings.map(inWords).join('; ')],
      creditsMax: ['Most credits', row.creditsMax],
      code: ['Code', row.code],
      number: ['Class number', row.number],
      section: ['Section', row.section],
      component: ['Component', row.component],
      topic: ['Topic', row.topic],
      needs: ['Needs', row.needs?.join(', ')],
      group: ['Group', row.group],
      repeatable: ['Repeatable', row.repeatable ? 'on' : 'off'],
      poolId: ['Pool', row.poolId],
      instructors: ['Instructor', instructorsOf(row)],
      prerequisites: ['Prerequisite', row.prerequisitesText],
      restrictedTo: ['Only for', row.restrictedTo?.join(', ')],
      consent: ['Consent', row.consent ? 'on' : 'off'],
      reserves: ['Reserve', reservesInWords(row, timeZone)],
    }),
  };
}

/** Edits a course, or adds one. */
export function EditCourse({ course, subject, look }: { course?: Course; subject?: string; look?: string }) {
  if (!useRights().edit) return null;
  return (
    <DialogButton label={course ? 'Edit' : 'Add course'} subject={subject} look={look} lasting>
      {(close) => <CourseForm course={course} onClose={close} />}
    </DialogButton>
  );
}

function CourseForm({ course, onClose }: { course?: Course; onClose: () => void }) {
  const [meetings, setMeetings] = useState(course?.meetings ?? []);
  const terms = useTerms().data;
  const working = useWorkingTerm();
  const isArchived = useIsArchived();
  const [termId, setTermId] = useState(course ? (course.termId ?? '') : isArchived(working) ? '' : working);
  const zoneOf = useZones();
  const submit = (form: Form, attempt: Attempt) =>
    course
      ? saveEdit(editable(course, zoneOf(course.termId)), changesIn(form, fieldsOf, attempt), attempt)
      : call(api.POST('/api/v1/courses', { body: { courseId: form.text('courseId'), ...fieldsOf(form) } }));
  return (
    <FormDialog
      wide
      title={course ? `Edit ${labelOf(course)}` : 'Add a course'}
      action="Save course"
      done="The course is saved."
      submit={submit}
      onClose={onClose}
    >
      <div className="fields">
        {!course && (
          <Field label="Course id">
            <input name="courseId" required maxLength={50} />
          </Field>
        )}
        <Field label="Name">
          <input name="courseName" required maxLength={255} defaultValue={course?.courseName} />
        </Field>
        <Field label="Department">
          <input name="department" maxLength={100} defaultValue={course?.department} />
        </Field>
        <Field label="Term" hint="Rules need a term.">
          <input
            name="termId"
            list="terms"
            maxLength={50}
            value={termId}
            onChange={({ target }) => setTermId(target.value)}
          />
        </Field>
      </div>
      <div className="fields narrow">
        <Field label="Capacity">
          <input name="totalCapacity" required {...seatsInput} defaultValue={course?.totalCapacity} />
        </Field>
        <Field label="Waitlist limit" hint="Blank for no limit.">
          <input name="waitlistCapacity" {...seatsInput} defaultValue={course?.waitlistCapacity} />
        </Field>
        <Field label="Offer hours" hint="To accept a freed seat. Blank for the term’s; 0 for no offers.">
          <input name="offerHours" {...offerHoursInput} defaultValue={course?.offerHours} />
        </Field>
        <Field label="Credits">
          <input name="credits" {...creditsInput} defaultValue={course?.credits} />
        </Field>
        <Field label="Most credits" hint="If students may pick.">
          <input name="creditsMax" {...creditsInput} defaultValue={course?.creditsMax} />
        </Field>
      </div>
      <datalist id="terms">
        {terms
          ?.filter(({ archiveState }) => !archiveState)
          .map((term) => (
            <option key={term.termId} value={term.termId} label={term.name} />
          ))}
      </datalist>
      <Field label="Description">
        <textarea name="description" rows={3} maxLength={10_000} defaultValue={course?.description} />
      </Field>
      <h3>Sections and links</h3>
      <SectionFields course={course} />
      <h3>Instructors and meetings</h3>
      <InstructorsEditor initial={course?.instructors} />
      <MeetingsEditor meetings={meetings} onChange={setMeetings} />
      <input type="hidden" name="meetings" value={JSON.stringify(meetings)} />
      <h3>Prerequisites</h3>
      <PrerequisitesEditor initial={course?.prerequisites} />
      <h3>Restrictions and reserves</h3>
      <Field label="Only for" hint="Tags, with commas between. A student needs one of them. Blank for everyone.">
        <input name="restrictedTo" defaultValue={course?.restrictedTo?.join(', ')} />
      </Field>
      <label className="check">
        <input type="checkbox" name="consent" defaultChecked={course?.consent} />
        Consent: each student needs a permit
      </label>
      <ReservesEditor initial={course?.reserves} timeZone={zoneOf(termId.trim())} />
    </FormDialog>
  );
}
