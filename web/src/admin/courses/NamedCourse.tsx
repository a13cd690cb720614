import type { Course } from '../../api/client';
import { labelOf, titleOf } from '../../catalog/sections';
import { Named } from '../ui/Named';

export function NamedCourse({ course, base }: { course: Course; base?: string }) {
  const { courseId, code, termId } = course;
  // An imported section's id begins with its term.
  const detail = [code && labelOf(course), courseId, !courseId.startsWith(`${termId ?? ''}:`) && termId];
  return (
    <Named
      kind="courses"
      base={base}
      id={courseId}
      name={titleOf(course)}
      detail={detail.filter(Boolean).join(' · ')}
    />
  );
}
