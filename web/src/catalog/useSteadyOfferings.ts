import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, call } from '../api/client';
import { seatsRefreshMs } from '../api/courses';
import type { operations } from '../api/schema';
import { codeKey } from './sections';
import { idOf, inPlace, renewing, type Row } from './steady';

type OfferingSearch = NonNullable<operations['searchCatalog']['parameters']['query']>;

export interface ShownOffering {
  code: string;
  name: string;
  courses: Row[];
}

export const keyOf = ({ code, courses: [first] }: ShownOffering) =>
  JSON.stringify(code ? [first?.termId, codeKey(code)] : first?.courseId);

const sectionsOf = (offerings: ShownOffering[]) => offerings.flatMap(({ courses }) => courses);

/** A search whose offerings, and their sections, stay put until the search changes. */
export const useSteadyOfferings = (query: OfferingSearch, enabled: boolean) =>
  useQuery({
    queryKey: ['courses', 'offerings', query],
    queryFn: async ({ client, queryKey, signal }) => {
      const page = await call(api.GET('/api/v1/catalog/offerings', { params: { query }, signal }));
      const shown = client.getQueryData<{ content: ShownOffering[] }>(queryKey)?.content ?? [];
      const renew = await renewing(sectionsOf(shown), sectionsOf(page.content), signal);
      const content = inPlace(shown, page.content, keyOf).map((offering): ShownOffering => {
        const now = page.content.find((one) => keyOf(one) === keyOf(offering)) ?? offering;
        return { ...now, courses: inPlace(offering.courses, now.courses, idOf).map(renew) };
      });
      return { ...page, content };
    },
    enabled,
    placeholderData: keepPreviousData,
    refetchInterval: seatsRefreshMs,
    // Coming back to a search starts it afresh.
    gcTime: 0,
  });
