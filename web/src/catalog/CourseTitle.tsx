import { Link } from 'wouter';
import type { Course } from '../api/client';
import { count, creditRange } from '../lib/format';
import { pathTo } from '../lib/url';
import { instructorsOf, labelOf, titleOf } from './sections';

interface Props {
  course: Pick<Course, 'courseId' | 'courseName'> & Partial<Course>;
  requirements?: string;
}

/** A course's name and particulars, of which a removed course has few. */
export function CourseTitle({ course, requirements }: Props) {
  const { credits = 0, creditsMax } = course;
  const particulars = [
    course.number ? `Class ${course.number}` : course.department,
    creditsMax ? `${creditRange({ credits, creditsMax })} credits` : credits && count(credits, 'credit'),
    course.termId,
    instructorsOf(course),
  ].filter(Boolean);
  return (
    <div className="course-title">
      <Link href={pathTo('/courses', course.courseId)}>{titleOf(course)}</Link>
      <p>
        <span className="code">{labelOf(course)}</span>
        {particulars.map((text) => ` · ${String(text)}`)}
      </p>
      {requirements && <p className="requirements">{requirements}</p>}
    </div>
  );
}
