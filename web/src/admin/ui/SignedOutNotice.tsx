import { useSession } from '../../session/session';
import { Notice } from '../../ui/Notice';

/** Signing in leaves the page, so a form that is half done sends its user to another tab for that. */
export function SignedOutNotice({ userId, kept = 'What you typed is kept.' }: { userId?: string; kept?: string }) {
  const { mode } = useSession();
  return (
    <Notice tone="bad" title={`You are no longer signed in as ${userId ?? 'yourself'}`}>
      {kept}{' '}
      <a href={`${mode === 'oidc' ? '/auth/login' : '/sign-in'}?next=/start`} target="_blank" rel="noreferrer">
        Open a new tab to sign in
      </a>
      , then come back and go on.
    </Notice>
  );
}
