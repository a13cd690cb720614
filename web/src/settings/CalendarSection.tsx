import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call } from '../api/client';
import { dateTime } from '../lib/format';
import { Field } from '../ui/Field';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { toast } from '../ui/Toasts';

const path = '/api/v1/users/{userId}/calendar';

type Change = 'issue' | 'revoke';

export function CalendarSection({ userId }: { userId: string }) {
  const params = { path: { userId } };
  const calendar = useQuery({ queryKey: ['calendar', userId], queryFn: () => call(api.GET(path, { params })) });
  // Either change ends an address that may be in use, so it is asked about first.
  const [asked, setAsked] = useState<Change>();
  const change = useMutation({
    async mutationFn(kind: Change) {
      if (kind === 'issue') return call(api.POST(path, { params }));
      await call(api.DELETE(path, { params }));
      return null;
    },
    async onSettled() {
      await calendar.refetch();
      setAsked(undefined);
    },
  });
  return (
    <section className="card padded stack" aria-label="Calendar">
      <h2>Calendar</h2>
      <p>See your classes and rooms in Google Calendar, Apple Calendar or Outlook. Changes follow by themselves.</p>
      <Loaded query={calendar}>
        {({ issuedAt, warnings }) => (
          <>
            {warnings && (
              <Notice tone="warn" title="Some courses have no dates yet">
                {warnings.map((warning) => (
                  <p key={warning}>{warning}.</p>
                ))}
              </Notice>
            )}
            {change.error && <Notice tone="bad">{change.error.message}.</Notice>}
            {change.data ? (
              <Address url={change.data.url} />
            ) : (
              issuedAt && <p>Your address was made on {dateTime(issuedAt)}. If you have lost it, get a new one.</p>
            )}
            {asked && (
              <Notice tone="warn" title="Your current address will stop working">
                Calendars that use it will get no more changes.
              </Notice>
            )}
            <div className="actions">
              <button
                type="button"
                className={issuedAt ? 'button' : 'button primary'}
                disabled={change.isPending}
                onClick={() => (!issuedAt ? change.mutate('issue') : setAsked(asked ? undefined : 'issue'))}
              >
                {!issuedAt ? 'Get my address' : asked ? 'Keep it' : 'Get a new address'}
              </button>
              {issuedAt && !asked && (
                <button type="button" className="button" onClick={() => setAsked('revoke')}>
                  Turn off
                </button>
              )}
              {asked && <Confirm kind={asked} busy={change.isPending} onClick={() => change.mutate(asked)} />}
            </div>
          </>
        )}
      </Loaded>
    </section>
  );
}

/** It appears under the pointer, so the second half of a double click must not count. */
function Confirm({ kind, busy, onClick }: { kind: Change; busy: boolean; onClick: () => void }) {
  return (
    <button type="button" className="button danger" disabled={busy} onClick={({ detail }) => detail < 2 && onClick()}>
      {kind === 'issue' ? 'Replace it' : 'Turn it off'}
    </button>
  );
}

function Address({ url }: { url: string }) {
  const copy = useMutation({
    mutationFn: () => navigator.clipboard.writeText(url),
    onSuccess: () => toast('The address is copied.'),
    onError: () => toast('This browser would not copy it. Select the address, and copy it yourself.'),
  });
  return (
    <>
      <Field label="Your calendar’s address" hint="It is shown only now. Anyone who has it can see your timetable.">
        <input readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </Field>
      <div className="actions">
        <button type="button" className="button primary" onClick={() => copy.mutate()}>
          Copy
        </button>
        <a className="button" href={url.replace(/^https?:/, 'webcal:')}>
          Open in my calendar app
        </a>
      </div>
      <p>
        In Google Calendar, paste it under Other calendars, From URL. In Outlook, under Add calendar, Subscribe from
        web.
      </p>
    </>
  );
}
