import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { DeadEnd } from '../ui/DeadEnd';
import { type Right, useRights } from './rights';
import { useSession } from './session';
import { SignInLink } from './SignInLink';

const audiences: Record<Right, string> = {
  enroll: 'students',
  choose: 'those who are signed in',
  teach: 'instructors',
  advise: 'advisers',
  view: 'admins and viewers',
  operate: 'admins and operators',
  edit: 'admins',
  monitor: 'the registrar’s office',
};

/** Spares a user a page of refusals. */
export function RequireRight({ to, children }: { to: Right; children: ReactNode }) {
  const { me } = useSession();
  if (useRights()[to]) return children;
  return (
    <DeadEnd
      icon={LockKeyhole}
      title={me ? 'Not for this account' : 'Sign in to continue'}
      text={`This page is for ${audiences[to]}.`}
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
