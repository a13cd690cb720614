import { useQuery } from '@tanstack/react-query';
import { api } from '../api/client';
import { signOut } from '../api/identity';
import { useUrlState } from '../lib/url';
import { Notice } from '../ui/Notice';
import { toast } from '../ui/Toasts';
import { useSession } from './session';

// By the names in internal/identity/browser.go. The address picks a sentence, and never supplies one.
const reasons = new Map([
  ['expired', 'It took too long, or was begun in another browser. Try again, with cookies allowed for this site.'],
  ['denied', 'Your university’s sign-in page declined it. Try again, or ask the help desk for access to Registrar.'],
  ['unverified', 'Your university’s answer could not be verified. Try again, and tell the help desk if it goes on.'],
  ['broken', 'Something went wrong on our side. Try again, and tell the help desk if it goes on.'],
]);

/** Why the gateway sent the browser back to the sign-in page. */
export function SignInFailure() {
  const reason = reasons.get(useUrlState().get('failed'));
  if (!reason) return null;
  return (
    <Notice tone="bad" title="That sign-in did not work">
      {reason}
    </Notice>
  );
}

async function loadUnknownId(): Promise<string | null> {
  const answer = await fetch('/auth/session');
  const { userId } = answer.ok ? ((await answer.json()) as { userId: string }) : { userId: '' };
  // Another window may have signed in since this one was refused.
  return userId && (await api.GET('/api/v1/me')).response.status === 401 ? userId : null;
}

/** For someone whom the provider knows, and Registrar does not. They would otherwise be asked to sign in for ever. */
export function UnknownAccount() {
  const { mode, me } = useSession();
  const enabled = mode === 'oidc' && !me;
  const userId = useQuery({ queryKey: ['unknownAccount'], queryFn: loadUnknownId, enabled }).data;
  if (!enabled || !userId) return null;
  return (
    <Notice tone="bad" title="You signed in, but you have no account here">
      Ask the registrar’s office to add or restore the id <b>{userId}</b>. Until then you can browse the catalog.
      <div className="offer">
        <button
          className="button small"
          onClick={() => void signOut().catch(() => toast('You are still signed in. Try again.'))}
        >
          Sign out, to use another account
        </button>
      </div>
    </Notice>
  );
}
