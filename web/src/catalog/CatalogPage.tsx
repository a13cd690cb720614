import { SearchX } from 'lucide-react';
import { useFacets } from '../api/courses';
import { useEnrollments } from '../enroll/useEnrollments';
import { count } from '../lib/format';
import { useUrlState } from '../lib/url';
import { useDebounced } from '../lib/useDebounced';
import { TermPicker } from '../plan/TermPicker';
import { useTerm } from '../plan/useTerm';
import { TermNotices } from '../schedule/TermNotices';
import { useSession } from '../session/session';
import { SignInLink } from '../session/SignInLink';
import { Empty } from '../ui/Empty';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { Filters } from './Filters';
import { useRememberedSearch } from './lastSearch';
import { OfferingCard } from './OfferingCard';
import { useFilters } from './useFilters';
import { keyOf, useSteadyOfferings } from './useSteadyOfferings';
import { WithWeek } from './WithWeek';

export function CatalogPage() {
  useEnrollments({ poll: true });
  useRememberedSearch();
  const { me } = useSession();
  const url = useUrlState();
  const { termId } = useTerm();
  const filters = useFilters();
  const q = useDebounced(url.get('q'));
  // Someone who is signed out learns the terms from the facets.
  const termKnown = !useFacets().isPending || Boolean(termId);
  const offerings = useSteadyOfferings({ ...filters.values, q, termId, page: url.page }, termKnown);
  const filtered = Boolean(q) || filters.active > 0 || url.page > 0;
  const startOver = () => {
    filters.clear();
    url.set({ q: '' });
  };
  return (
    <>
      <PageHeader
        title="Course catalog"
        lead={
          <>
            <span role="status">
              {offerings.data
                ? count(offerings.data.totalElements, 'course') + (filtered ? ' found' : ' on offer')
                : '\u00a0'}
            </span>
            {!me && offerings.data && (
              <>
                {' · '}
                <SignInLink className="">Sign in to plan and enroll</SignInLink>
              </>
            )}
          </>
        }
      >
        <TermPicker />
      </PageHeader>
      {termId && <TermNotices termId={termId} />}
      <WithWeek termId={termId}>
        <Filters />
        <Loaded query={offerings}>
          {(list) =>
            list.content.length > 0 ? (
              <>
                <ul className="offerings" aria-label="Courses" aria-busy={offerings.isPlaceholderData}>
                  {list.content.map((offering) => (
                    <OfferingCard key={keyOf(offering)} offering={offering} termId={termId} />
                  ))}
                </ul>
                <Pager of={list} onPage={url.setPage} />
              </>
            ) : (
              <div className="card">
                {filtered ? (
                  <Empty
                    icon={SearchX}
                    title="No courses match"
                    text="Try a shorter search, fewer filters, or another term."
                  >
                    <button type="button" className="button" onClick={startOver}>
                      Clear filters
                    </button>
                  </Empty>
                ) : (
                  <Empty
                    title={termId ? 'This term has no courses yet' : 'The catalog is empty'}
                    text="The registrar’s office has not published any courses yet."
                  />
                )}
              </div>
            )
          }
        </Loaded>
      </WithWeek>
    </>
  );
}
