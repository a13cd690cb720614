import { useSections } from '../../api/offerings';
import { droppedWith, labelOf } from '../../catalog/sections';
import { Notice } from '../../ui/Notice';
import { useCourseIfAny, useSeatsOf } from './queries';

/** Names the seats that a student loses along with one. */
export function LinkedWarning({ courseId, userId }: { courseId: string; userId: string }) {
  const course = useCourseIfAny(courseId);
  const seats = useSeatsOf(course?.code ? userId : '');
  const held = useSections(course).data?.filter((section) => seats.includes(section.courseId)) ?? [];
  const along = course ? droppedWith(course, held) : [];
  return (
    along.length > 0 && (
      <Notice tone="warn" title="This also drops">
        {along.map(labelOf).join(', ')}
      </Notice>
    )
  );
}
