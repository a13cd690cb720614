import { useState } from 'react';
import { api, call, type Course, type Permit } from '../../api/client';
import { labelOf } from '../../catalog/sections';
import { useDebounced } from '../../lib/useDebounced';
import { type Waiver, waivers, waiversOf } from '../../records/words';
import { useRights } from '../../session/rights';
import { useSession } from '../../session/session';
import { Field } from '../../ui/Field';
import { CourseInput } from '../courses/CourseInput';
import { useCourseIfAny } from '../enrollments/queries';
import { useZones } from '../terms/zones';
import { Boxes } from '../ui/Boxes';
import { ChangeButton } from '../ui/ChangeButton';
import { FieldError, type Form, instantInput } from '../ui/form';
import { ReasonField } from '../ui/ReasonField';
import { Segments } from '../ui/Segments';

/** Asks for whichever of the student and the course it was not given. */
export function GrantPermit({ userId, course, teaching }: { userId?: string; course?: Course; teaching?: boolean }) {
  const { me } = useSession();
  const { advise } = useRights();
  if (me?.userId === userId) return null;
  const rules = (Object.keys(waivers) as Waiver[]).filter((rule) => advise || rule !== 'CAPACITY');
  const submit = async (form: Form) => {
    const waives = form.ticked('waives', rules);
    if (waives.length === 0) throw new FieldError('waives', 'needs at least one rule ticked');
    const body = {
      userId: userId ?? form.text('userId'),
      courseId: course?.courseId ?? (form.text('courseId') || undefined),
      code: form.text('code') || undefined,
      waives,
      reason: form.text('reason'),
      expiresAt: form.instant('expiresAt') ?? undefined,
    };
    return call(api.POST('/api/v1/admin/permits', { body }));
  };
  return (
    <ChangeButton
      right={teaching ? 'teach' : 'advise'}
      label="Grant a permit"
      look="small"
      title={`Grant a permit ${course ? `for ${labelOf(course)}` : `to ${userId ?? 'a student'}`}`}
      action="Grant permit"
      done="The permit is granted."
      submit={submit}
    >
      <p>A permit enrolls nobody. The student is told, and adds the course themselves.</p>
      {!userId && (
        <Field label="Student id">
          <input name="userId" required maxLength={255} />
        </Field>
      )}
      <PermitFields course={course} rules={rules} />
    </ChangeButton>
  );
}

function PermitFields({ course, rules }: { course?: Course; rules: Waiver[] }) {
  const [courseId, setCourseId] = useState('');
  const typed = useCourseIfAny(useDebounced(courseId.trim()));
  const timeZone = useZones()((course ?? typed)?.termId);
  return (
    <>
      {!course && <CourseOrCode courseId={courseId} setCourseId={setCourseId} />}
      <Boxes
        paired
        legend="Waives"
        name="waives"
        options={rules}
        label={(rule) => waivers[rule]}
        initial={course?.consent ? ['CONSENT'] : []}
      />
      <ReasonField hint="The student sees it." />
      <Field label="Expires" hint={`In ${timeZone}. Blank for never.`}>
        <input {...instantInput('expiresAt', timeZone)} />
      </Field>
      <input type="hidden" name="timeZone" value={timeZone} />
    </>
  );
}

function CourseOrCode({ courseId, setCourseId }: { courseId: string; setCourseId: (courseId: string) => void }) {
  const [kind, setKind] = useState<'course' | 'code'>('course');
  return (
    <>
      <Segments
        label="What it is for"
        options={{ course: 'One course', code: 'Any section of a code' }}
        value={kind}
        onChange={setKind}
      />
      {kind === 'course' ? (
        <CourseInput value={courseId} onChange={setCourseId} />
      ) : (
        <Field label="Code" hint="Such as CS 2150. It covers a lecture and its lab, in any term.">
          <input name="code" required maxLength={50} />
        </Field>
      )}
    </>
  );
}

export function RevokePermit({ permit, teaching }: { permit: Permit; teaching?: boolean }) {
  const { id, userId, waives } = permit;
  const subject = `the permit of ${userId} for ${permit.courseId ?? permit.code ?? ''}`;
  const submit = (form: Form) =>
    call(
      api.DELETE('/api/v1/admin/permits/{id}', { params: { path: { id }, query: { reason: form.text('reason') } } }),
    );
  return (
    <ChangeButton
      danger
      right={teaching && !waives.includes('CAPACITY') ? 'teach' : 'advise'}
      label="Revoke"
      subject={subject}
      look="small"
      title={`Revoke ${subject}?`}
      action="Revoke permit"
      done="The permit is revoked."
      submit={submit}
    >
      <p>It waives: {waiversOf(permit)}. A seat that it gave stays.</p>
      <ReasonField optional />
    </ChangeButton>
  );
}
