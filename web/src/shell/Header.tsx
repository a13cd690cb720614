import { Settings } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { catalogPath } from '../catalog/lastSearch';
import { Bell } from '../notifications/Bell';
import { useRights } from '../session/rights';
import { useSession } from '../session/session';
import { SignInLink } from '../session/SignInLink';
import { SignOutButton } from './SignOutButton';

export function Header() {
  const { mode, me } = useSession();
  const may = useRights();
  const [path] = useLocation();
  const tab = (href: string, label: string, current = path.startsWith(href)) => (
    <Link href={href} aria-current={current && 'page'}>
      {label}
    </Link>
  );
  return (
    <header className="masthead">
      <a className="skip" href="#main">
        Skip to content
      </a>
      <div className="masthead-row">
        <Link href="/" className="brand">
          <img src="/favicon.svg" alt="" width={28} height={28} />
          Registrar
        </Link>
        {me && (
          <nav aria-label="Main">
            {tab(path === '/' ? '/' : catalogPath(), 'Find', path === '/' || path.startsWith('/courses/'))}
            {may.enroll && tab('/plan', 'Plan')}
            {may.enroll && tab('/my-courses', 'My courses')}
            {may.teach && tab('/teaching', 'Teaching')}
            {/* An admin has all of it under Users. */}
            {may.advise && !may.edit && tab('/advising', 'Advising')}
            {may.monitor && tab('/admin', 'Registrar’s office')}
          </nav>
        )}
        <div className="account">
          {me ? (
            <>
              <Bell key={me.userId} userId={me.userId} />
              <Link href="/settings" className="icon-button" aria-label="Settings" title="Settings">
                <Settings />
              </Link>
              <span className="who">
                <strong>{me.username}</strong>
                <small>
                  {me.userId}
                  {mode === 'header' && ' · demo sign-in'}
                </small>
              </span>
              <SignOutButton />
            </>
          ) : (
            path !== '/sign-in' && <SignInLink className="button small" />
          )}
        </div>
      </div>
    </header>
  );
}
