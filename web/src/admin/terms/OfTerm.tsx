import { CalendarRange } from 'lucide-react';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import type { Schemas } from '../../api/client';
import { useUrlState } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Loaded } from '../../ui/Loaded';
import { NotFound } from '../../ui/NotFound';
import { PageHeader } from '../../ui/PageHeader';
import { useTerms } from './queries';

export const inTerm = (path: string, termId: string) => `${path}?term=${encodeURIComponent(termId)}`;

/** A page about the one term that the URL names. Without one, it turns to the current term that starts last. */
export function OfTerm({ title, children }: { title: string; children: (term: Schemas['Term']) => ReactNode }) {
  const termId = useUrlState().get('term');
  const path = usePathname();
  return (
    <Loaded query={useTerms()}>
      {(terms) => {
        const term = terms.find((t) => t.termId === termId);
        if (termId) return term ? children(term) : <NotFound what="Term" />;
        const byStart = terms.toSorted((a, b) => (a.startsOn ?? '').localeCompare(b.startsOn ?? ''));
        const latest = byStart.findLast((t) => !t.archiveState) ?? byStart.at(-1);
        if (latest) return <Redirect to={inTerm(path, latest.termId)} replace />;
        return (
          <>
            <PageHeader title={title} />
            <div className="card">
              <Empty
                icon={CalendarRange}
                title="No terms yet"
                text="This page is about one term. Add one under Terms."
              />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

export function TermPicker() {
  const url = useUrlState();
  return (
    <select aria-label="Term" value={url.get('term')} onChange={({ target }) => url.set({ term: target.value })}>
      {useTerms().data?.map(({ termId, archiveState }) => (
        <option key={termId} value={termId}>
          {archiveState ? `${termId} (archived)` : termId}
        </option>
      ))}
    </select>
  );
}
