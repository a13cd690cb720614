import type { Course } from '../../api/client';
import { labelOf, titleOf } from '../../catalog/sections';
import { useTermName } from '../terms/queries';
import { useWorkingTerm } from '../terms/workingTerm';
import { Named } from '../ui/Named';

export function NamedCourse({ course, base }: { course: Course; base?: string }) {
  const { courseId, termId } = course;
  const nameOf = useTermName();
  const working = useWorkingTerm();
  const detail = [labelOf(course), termId && termId !== working && nameOf(termId)].filter(Boolean).join(' · ');
  return <Named kind="courses" base={base} id={courseId} name={titleOf(course)} detail={detail} />;
}
