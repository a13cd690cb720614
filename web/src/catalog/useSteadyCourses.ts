import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type CourseSearch, searchCourses, seatsRefreshMs } from '../api/courses';
import { idOf, inPlace, renewing, type Row } from './steady';

/** A search whose rows stay put until the search changes. */
export const useSteadyCourses = (search: CourseSearch) =>
  useQuery({
    queryKey: ['courses', 'steady', search],
    queryFn: async ({ client, queryKey, signal }) => {
      const page = await searchCourses(search, signal);
      const shown = client.getQueryData<{ content: Row[] }>(queryKey)?.content ?? [];
      const renew = await renewing(shown, page.content, signal);
      return { ...page, content: inPlace(shown, page.content, idOf).map(renew) };
    },
    placeholderData: keepPreviousData,
    refetchInterval: seatsRefreshMs,
    // Coming back to a search starts it afresh.
    gcTime: 0,
  });
