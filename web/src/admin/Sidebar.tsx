import {
  Activity,
  BookOpen,
  CalendarRange,
  ChartColumn,
  Combine,
  Dices,
  Mail,
  MailWarning,
  ScrollText,
  TrendingUp,
  Upload,
  Users,
} from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { useRights } from '../session/rights';

const sections = [
  ['', 'Dashboard', ChartColumn, 'view'],
  ['/courses', 'Courses', BookOpen, 'view'],
  ['/pools', 'Pools', Combine, 'view'],
  ['/users', 'Users', Users, 'view'],
  ['/terms', 'Terms', CalendarRange, 'view'],
  ['/draws', 'Draws', Dices, 'view'],
  ['/demand', 'Demand', TrendingUp, 'view'],
  ['/import', 'Import', Upload, 'edit'],
  ['/mail', 'Outbox', Mail, 'view'],
  ['/dead-letters', 'Dead letters', MailWarning, 'monitor'],
  ['/audit', 'Audit trail', ScrollText, 'view'],
  ['/system', 'System', Activity, 'monitor'],
] as const;

export function Sidebar() {
  const section = useLocation()[0].split('/').slice(0, 3).join('/');
  const may = useRights();
  return (
    <nav className="sidebar" aria-label="Registrar’s office">
      {sections
        .filter(([, , , right]) => may[right])
        .map(([path, label, Icon]) => (
          <Link key={path} href={`/admin${path}`} aria-current={section === `/admin${path}` && 'page'}>
            <Icon />
            {label}
          </Link>
        ))}
    </nav>
  );
}
