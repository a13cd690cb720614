import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { DeadEnd } from '../ui/DeadEnd';
import { type Me, useSession } from './session';
import { SignInLink } from './SignInLink';

/** Spares a user a page of refusals. The server does the real checking. */
export function RequireRole({ role, children }: { role: Me['role']; children: ReactNode }) {
  const { me } = useSession();
  if (me?.role === role) return children;
  const audience = role === 'ADMIN' ? 'the registrar’s office' : 'students';
  return (
    <DeadEnd
      icon={LockKeyhole}
      title={me ? 'Not for this account' : 'Sign in to continue'}
      text={`This page is for ${audience}.`}
    >
      {me ? (
        <Link href="/" className="button">
          Browse the catalog
        </Link>
      ) : (
        <SignInLink className="button primary" />
      )}
    </DeadEnd>
  );
}
