import { useQuery } from '@tanstack/react-query';
import { courseQuery } from '../../api/courses';
import { Named } from '../ui/Named';
import { NamedCourse } from './NamedCourse';

/** Shows the id until the course is read, and for one that is gone. */
export function CourseById({ courseId }: { courseId: string }) {
  const course = useQuery(courseQuery(courseId)).data;
  return course ? <NamedCourse course={course} /> : <Named kind="courses" id={courseId} />;
}
