import { CalendarDays, ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import { createStore } from '../lib/store';
import { planPath } from '../plan/PlanButton';
import { useRights } from '../session/rights';
import { MyWeek } from '../week/MyWeek';

// find.css has the same width.
const wideScreen = matchMedia('(width >= 68rem)');

function onResize(notify: () => void) {
  wideScreen.addEventListener('change', notify);
  return () => wideScreen.removeEventListener('change', notify);
}

/** It stays up from the catalog to a course's page, and back. */
const raised = createStore(false);

function Week({ termId }: { termId: string }) {
  const wide = useSyncExternalStore(onResize, () => wideScreen.matches);
  const up = raised.useValue();
  return (
    <aside className="card week-aside" aria-label="My week" data-raised={!wide && up}>
      <div className="week-aside-bar">
        {wide ? (
          <h2>My week</h2>
        ) : (
          <button type="button" aria-expanded={up} onClick={() => raised.update(() => !up)}>
            <CalendarDays />
            My week
            {up ? <ChevronDown /> : <ChevronUp />}
          </button>
        )}
        <Link href={planPath(termId)}>Open my plan</Link>
      </div>
      {(wide || up) && (
        <div className="week-aside-body" role="group" aria-label="The week so far" tabIndex={0}>
          <p className="muted">{wide ? 'Point at' : 'Touch'} a section to see it here.</p>
          <MyWeek termId={termId} compact />
        </div>
      )}
    </aside>
  );
}

/** Puts a student's week beside a list, or on a narrow screen in a sheet at its foot. */
export function WithWeek({ termId, children }: { termId?: string; children: ReactNode }) {
  const student = useRights().enroll;
  return (
    <div className="with-week">
      <div className="stack">{children}</div>
      {student && termId && <Week termId={termId} />}
    </div>
  );
}
