import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePathname, useSearch } from 'wouter/use-browser-location';
import { useSession } from './session';

/** Leads to signing in, and back to this page. */
export function SignInLink({ className, children = 'Sign in' }: { className: string; children?: ReactNode }) {
  const { mode } = useSession();
  const [path, search] = [usePathname(), useSearch()];
  const next = ['/', '/sign-in'].includes(path + search) ? '/start' : path + search;
  const query = path === '/sign-in' && search ? search : `?next=${encodeURIComponent(next)}`;
  return mode === 'oidc' ? (
    <a className={className} href={`/auth/login${query}`}>
      {children}
    </a>
  ) : (
    <Link className={className} href={`/sign-in${query}`}>
      {children}
    </Link>
  );
}
