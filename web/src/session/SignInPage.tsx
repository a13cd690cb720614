import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Redirect } from 'wouter';
import { api, call } from '../api/client';
import { statusOf } from '../api/error';
import { storeUser } from '../api/identity';
import { Field } from '../ui/Field';
import { Notice } from '../ui/Notice';
import { PageHeader } from '../ui/PageHeader';
import { useSession } from './session';
import { SignInFailure } from './SignInFailure';
import { SignInLink } from './SignInLink';

/** The page that asked for the sign-in, provided that it is one of this site's. */
function destination(): string {
  const next = new URLSearchParams(location.search).get('next') ?? '/';
  if (next === '/' || !next.startsWith('/')) return '/start';
  return location.origin + next;
}

export function SignInPage() {
  const { mode, me } = useSession();
  const [userId, setUserId] = useState('');
  const signIn = useMutation({
    mutationFn: (id: string) => call(api.GET('/api/v1/me', { headers: { 'X-User-Id': id } })),
    onSuccess(user) {
      storeUser(user.userId);
      location.assign(destination());
    },
  });
  if (me) return <Redirect to="/start" replace />;
  return (
    <div className="card sign-in stack">
      <PageHeader title="Sign in" lead="Enroll in courses, join waitlists and plan your week." />
      <SignInFailure />
      {mode === 'oidc' ? (
        <SignInLink className="button primary">Continue with your university account</SignInLink>
      ) : (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            signIn.mutate(userId.trim());
          }}
        >
          <Notice tone="warn" title="This is a demo sign-in">
            There is no password: you are whichever user id you choose.
          </Notice>
          <Field
            label="User id"
            hint="The generated data has students STU-00001 to STU-00500, the admin ADMIN-001, and the staff TEACH-001, ADVISER-001, VIEWER-001 and OPERATOR-001."
          >
            <input
              required
              maxLength={255}
              pattern="[ -~]+"
              title="Letters, digits and punctuation, without accents"
              autoComplete="username"
              autoCapitalize="none"
              spellCheck={false}
              value={userId}
              onChange={(event) => setUserId(event.target.value)}
            />
          </Field>
          {signIn.error && (
            <Notice tone="bad">
              {statusOf(signIn.error) === 401 ? `No active user has the id ${signIn.variables}.` : signIn.error.message}
            </Notice>
          )}
          <button className="button primary" disabled={signIn.isPending}>
            Sign in
          </button>
        </form>
      )}
    </div>
  );
}
