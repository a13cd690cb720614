import type { Schemas } from '../../api/client';
import { labelOf } from '../../catalog/sections';
import { number } from '../../lib/format';
import { pathTo } from '../../lib/url';
import { Bars } from '../charts/Bars';
import { useNamesOf } from '../courses/CourseById';
import { Panel } from '../ui/Panel';

export function Fullest({ courses }: { courses: Schemas['CourseFigures'][] }) {
  const named = useNamesOf(courses.map(({ courseId }) => courseId));
  return (
    <Panel title="Fullest courses">
      <Bars
        max={100}
        bars={courses.map((course, i) => ({
          href: pathTo('/admin/courses', course.courseId),
          name: `${labelOf(named[i] ?? course)} · ${course.courseName}`,
          value: course.utilizationPercent,
          figure: `${number(course.enrollments)} of ${number(course.capacity)}`,
          tone: course.enrollments >= course.capacity ? 'full' : undefined,
        }))}
      />
    </Panel>
  );
}
