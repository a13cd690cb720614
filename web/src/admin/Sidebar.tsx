import {
  Activity,
  BookOpen,
  CalendarRange,
  ChartColumn,
  Combine,
  Dices,
  type LucideIcon,
  Mail,
  MailWarning,
  Menu,
  ScrollText,
  TrendingUp,
  Upload,
  Users,
} from 'lucide-react';
import { useId, useState } from 'react';
import { Link } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import { useFacets } from '../api/courses';
import { pathTo, usePathId } from '../lib/url';
import { type Right, useRights } from '../session/rights';
import { useKnownTerms } from './terms/queries';
import { TermSwitcher } from './terms/TermSwitcher';
import { inTerm, switchTerm, useTermInAddress, useWorkingTerm } from './terms/workingTerm';

const groups: Record<string, [path: string, label: string, icon: LucideIcon, right: Right][]> = {
  Registration: [
    ['/admin', 'Dashboard', ChartColumn, 'view'],
    ['/admin/courses', 'Courses', BookOpen, 'view'],
    ['/admin/pools', 'Pools', Combine, 'view'],
    ['/admin/draws', 'Draws', Dices, 'view'],
    ['/admin/demand', 'Demand', TrendingUp, 'view'],
  ],
  Records: [
    ['/admin/terms', 'Terms', CalendarRange, 'view'],
    ['/admin/users', 'Users', Users, 'view'],
    ['/admin/import', 'Import', Upload, 'edit'],
    ['/admin/audit', 'Audit trail', ScrollText, 'view'],
  ],
  Operations: [
    ['/admin/mail', 'Outbox', Mail, 'view'],
    ['/admin/dead-letters', 'Dead letters', MailWarning, 'monitor'],
    ['/admin/system', 'System', Activity, 'monitor'],
  ],
};

export function Sidebar() {
  const path = usePathname();
  const section = path.split('/').slice(0, 3).join('/');
  const may = useRights();
  const termId = useWorkingTerm();
  // Only a narrow screen folds the links away.
  const [open, setOpen] = useState(false);
  const id = useId();
  return (
    <div className="sidebar">
      <OfficeTerm section={section} inside={path !== section} />
      <button type="button" className="button" aria-expanded={open} aria-controls={id} onClick={() => setOpen(!open)}>
        <Menu />
        Menu
      </button>
      <nav id={id} aria-label="Registrar’s office" data-open={open}>
        {Object.entries(groups).map(([group, pages]) => {
          const allowed = pages.filter(([, , , right]) => may[right]);
          return (
            allowed.length > 0 && (
              <div key={group} role="group" aria-label={group}>
                <small aria-hidden>{group}</small>
                {allowed.map(([to, label, Icon]) => (
                  <Link
                    key={to}
                    href={inTerm(to, termId)}
                    aria-current={section === to && 'page'}
                    onClick={() => setOpen(false)}
                  >
                    <Icon />
                    {label}
                  </Link>
                ))}
              </div>
            )
          );
        })}
      </nav>
    </div>
  );
}

/** `inside` says that the page is of one row of its section. */
function OfficeTerm({ section, inside }: { section: string; inside: boolean }) {
  const id = usePathId();
  const terms = useKnownTerms();
  const ofTerm = inside && section === '/admin/terms';
  useTermInAddress(ofTerm && terms.some(({ termId }) => termId === id) ? id : undefined);
  // A course or a draw belongs to the term that is being left, and a user to none.
  const pageOf = (termId: string) => {
    if (!inside || section === '/admin/users') return undefined;
    return ofTerm && terms.some((term) => term.termId === termId) ? pathTo(section, termId) : section;
  };
  return (
    <TermSwitcher
      also={useFacets().data?.terms}
      required={section === '/admin/draws' || section === '/admin/demand'}
      onSwitch={(termId) => switchTerm(termId, pageOf(termId))}
    />
  );
}
