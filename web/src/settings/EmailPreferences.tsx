import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call, type Schemas } from '../api/client';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { toast } from '../ui/Toasts';

type Me = Schemas['Profile'];
type Wanted = Schemas['EmailKinds'];

const kinds: [kind: keyof Wanted, role: Me['role'], name: string, text: string][] = [
  [
    'waitlists',
    'STUDENT',
    'Waitlists and offers',
    'A seat is yours, is held for you until a deadline, or went past you.',
  ],
  ['courses', 'STUDENT', 'Changes to your courses', 'A course has a new time or room, or is removed or restored.'],
  ['staff', 'STUDENT', 'Changes by staff', 'Staff add or drop a course for you, or withdraw a request.'],
  ['holds', 'STUDENT', 'Holds', 'A hold is placed or lifted.'],
  ['permits', 'STUDENT', 'Permits', 'You are given a permit.'],
  ['checkouts', 'STUDENT', 'Checkouts', 'One message with all that a checkout gave you.'],
  ['draws', 'STUDENT', 'Draws', 'One message with your place in a draw, and what you got.'],
  ['deadLetters', 'ADMIN', 'Dead letters', 'A change or an event could not be recorded.'],
];

export function EmailPreferences({ me }: { me: Me }) {
  const queryKey = ['preferences', me.userId];
  const params = { path: { userId: me.userId } };
  const queryClient = useQueryClient();
  const preferences = useQuery({
    queryKey,
    queryFn: () => call(api.GET('/api/v1/users/{userId}/preferences', { params })),
  });
  const [changes, setChanges] = useState<Wanted>({});
  const save = useMutation({
    mutationFn: (email: Wanted) => call(api.PUT('/api/v1/users/{userId}/preferences', { params, body: { email } })),
    onSuccess: (saved) => {
      queryClient.setQueryData(queryKey, saved);
      setChanges({});
      toast('Your email preferences are saved.');
    },
  });
  const own = kinds.filter(([, role]) => role === me.role);
  return (
    <section className="card padded stack" aria-label="Email">
      <h2>Email</h2>
      {own.length === 0 ? (
        <p className="muted">There is no email for a staff account.</p>
      ) : (
        <Loaded query={preferences}>
          {({ email, emailOn }) => (
            <form
              className="stack"
              onSubmit={(event) => {
                event.preventDefault();
                save.mutate({ ...email, ...changes });
              }}
            >
              {!emailOn && (
                <Notice tone="info">This campus sends no email now. Your choices count once it does.</Notice>
              )}
              <fieldset className="kinds" disabled={save.isPending}>
                <legend>
                  What to send to <strong>{me.email}</strong>. Your notifications here stay on either way.
                </legend>
                {own.map(([kind, , name, text]) => (
                  <label key={kind}>
                    <input
                      type="checkbox"
                      checked={changes[kind] ?? email[kind]}
                      onChange={({ target }) => setChanges({ ...changes, [kind]: target.checked })}
                    />
                    <strong>{name}</strong>
                    <small>{text}</small>
                  </label>
                ))}
              </fieldset>
              {(changes.waitlists ?? email.waitlists) === false && (
                <Notice tone="warn">
                  Without email about waitlists, an offer of a seat can run out before you next sign in.
                </Notice>
              )}
              {save.error && <Notice tone="bad">{save.error.message}.</Notice>}
              <div className="actions">
                <button className="button primary" disabled={save.isPending}>
                  Save preferences
                </button>
              </div>
            </form>
          )}
        </Loaded>
      )}
    </section>
  );
}
