import { Link } from 'wouter';
import type { Course } from '../api/client';
import { count } from '../lib/format';
import { pathTo } from '../lib/url';

/** A course's name and particulars, of which a removed course has only the first. */
export function CourseTitle({ course }: { course: Pick<Course, 'courseId' | 'courseName'> & Partial<Course> }) {
  const particulars = [course.department, course.credits && count(course.credits, 'credit'), course.termId].filter(
    Boolean,
  );
  return (
    <div className="course-title">
      <Link href={pathTo('/courses', course.courseId)}>{course.courseName}</Link>
      <p>
        <span className="code">{course.courseId}</span>
        {particulars.map((text) => ` · ${String(text)}`)}
      </p>
    </div>
  );
}
