import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Course } from '../api/client';
import { type CourseSearch, loadCourse, searchCourses, seatsRefreshMs } from '../api/courses';

type Row = Course & { /** The search no longer finds it. */ kept?: true };

/** Each row that is on screen, where it is, and then the new ones. */
async function inPlace(shown: Row[], found: Course[]): Promise<Row[]> {
  const update = async (row: Row): Promise<Row> => {
    const match = found.find(({ courseId }) => courseId === row.courseId);
    // Read just once more: in a rush, rows leave faster than each could be polled.
    if (match || row.kept) return match ?? row;
    return loadCourse(row.courseId).then(
      (course) => ({ ...course, kept: true }),
      () => row,
    );
  };
  const added = found.filter(({ courseId }) => !shown.some((row) => row.courseId === courseId));
  return [...(await Promise.all(shown.map(update))), ...added];
}

/** A search whose rows stay put until the search changes. If one left, the next would slide under the pointer. */
export const useSteadyCourses = (search: CourseSearch) =>
  useQuery({
    queryKey: ['courses', 'steady', search],
    queryFn: async ({ client, queryKey, signal }) => {
      const page = await searchCourses(search, signal);
      const shown = client.getQueryData<{ content: Row[] }>(queryKey)?.content ?? [];
      return { ...page, content: await inPlace(shown, page.content) };
    },
    placeholderData: keepPreviousData,
    refetchInterval: seatsRefreshMs,
    // Coming back to a search starts it afresh.
    gcTime: 0,
  });
