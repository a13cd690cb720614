import {
  Activity,
  BookOpen,
  CalendarRange,
  ChartColumn,
  Combine,
  MailWarning,
  ScrollText,
  Upload,
  Users,
} from 'lucide-react';
import { Link, useLocation } from 'wouter';

const sections = [
  ['', 'Dashboard', ChartColumn],
  ['/courses', 'Courses', BookOpen],
  ['/pools', 'Pools', Combine],
  ['/users', 'Users', Users],
  ['/terms', 'Terms', CalendarRange],
  ['/import', 'Import', Upload],
  ['/dead-letters', 'Dead letters', MailWarning],
  ['/audit', 'Audit trail', ScrollText],
  ['/system', 'System', Activity],
] as const;

export function Sidebar() {
  const section = useLocation()[0].split('/').slice(0, 3).join('/');
  return (
    <nav className="sidebar" aria-label="Registrar’s office">
      {sections.map(([path, label, Icon]) => (
        <Link key={path} href={`/admin${path}`} aria-current={section === `/admin${path}` && 'page'}>
          <Icon />
          {label}
        </Link>
      ))}
    </nav>
  );
}
