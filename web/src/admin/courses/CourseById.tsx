import { useQueries } from '@tanstack/react-query';
import { courseQuery } from '../../api/courses';
import { labelOf } from '../../catalog/sections';
import { Named } from '../ui/Named';
import { NamedCourse } from './NamedCourse';

// These show the id until the course is read, and for one that is gone.

/** Reads courses only for what they are called, which seldom changes. */
export const useNamesOf = (courseIds: string[]) =>
  useQueries({ queries: courseIds.map((id) => ({ ...courseQuery(id), staleTime: 300_000 })) }).map(({ data }) => data);

export function useLabel(courseId: string) {
  const [course] = useNamesOf([courseId]);
  return labelOf(course ?? { courseId });
}

export function CourseById({ courseId, name }: { courseId: string; name?: string }) {
  const [course] = useNamesOf([courseId]);
  return course ? (
    <NamedCourse course={course} />
  ) : (
    <Named kind="courses" id={courseId} name={name} detail={name && courseId} />
  );
}

export const LabelById = ({ courseId }: { courseId: string }) => useLabel(courseId);
