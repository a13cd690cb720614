import { CalendarRange } from 'lucide-react';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import type { Schemas } from '../../api/client';
import { Empty } from '../../ui/Empty';
import { Loaded } from '../../ui/Loaded';
import { PageHeader } from '../../ui/PageHeader';
import { EditTerm } from './EditTerm';
import { latestOf, useTerms } from './queries';
import { inTerm, useWorkingTerm } from './workingTerm';

/** A page about the working term. Without one, it turns to the current term that starts last. */
export function OfTerm({ title, children }: { title: string; children: (term: Schemas['Term']) => ReactNode }) {
  const termId = useWorkingTerm();
  const path = usePathname();
  return (
    <Loaded query={useTerms()}>
      {(terms) => {
        const term = terms.find((t) => t.termId === termId);
        if (term) return children(term);
        const latest = latestOf(terms);
        if (!termId && latest) return <Redirect to={inTerm(path, latest.termId)} replace />;
        return (
          <>
            <PageHeader title={title} />
            <div className="card">
              <Empty
                icon={CalendarRange}
                title={termId ? `There is no term ${termId}` : 'No terms yet'}
                text="This page is about one term."
              >
                <EditTerm newId={termId} look="primary" />
              </Empty>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
