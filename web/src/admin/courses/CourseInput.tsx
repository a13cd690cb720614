import { useId } from 'react';
import type { Course } from '../../api/client';
import { useCourses } from '../../api/courses';
import { labelOf, titleOf } from '../../catalog/sections';
import { useDebounced } from '../../lib/useDebounced';
import { Field } from '../../ui/Field';
import { useWorkingTerm } from '../terms/workingTerm';

/** Fills the form's `courseId`. With `old`, it suggests courses to take that one's place. */
export function CourseInput({
  value,
  onChange,
  old,
  termId = old?.termId,
  optional,
}: {
  value: string;
  onChange: (value: string) => void;
  old?: Course;
  termId?: string;
  optional?: boolean;
}) {
  const list = useId();
  const working = useWorkingTerm();
  const found = useCourses({ q: useDebounced(value) || old?.code, termId: termId ?? working }).data?.content ?? [];
  return (
    <>
      <Field label="Course id" hint="Type a code or a name for suggestions.">
        <input
          name="courseId"
          required={!optional}
          maxLength={50}
          list={list}
          autoComplete="off"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      <datalist id={list}>
        {found
          .filter((course) => !course.archived && course.courseId !== old?.courseId)
          .map((course) => (
            <option key={course.courseId} value={course.courseId} label={`${labelOf(course)} ${titleOf(course)}`} />
          ))}
      </datalist>
    </>
  );
}
