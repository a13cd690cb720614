import { labelOf } from '../../catalog/sections';
import { useCourseIfAny } from '../enrollments/queries';
import { Named } from '../ui/Named';
import { NamedCourse } from './NamedCourse';

// These show the id until the course is read, and for one that is gone.

export function CourseById({ courseId }: { courseId: string }) {
  const course = useCourseIfAny(courseId);
  return course ? <NamedCourse course={course} /> : <Named kind="courses" id={courseId} />;
}

export const LabelById = ({ courseId }: { courseId: string }) => labelOf(useCourseIfAny(courseId) ?? { courseId });
