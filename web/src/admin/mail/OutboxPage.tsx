import { useQuery } from '@tanstack/react-query';
import { Mail } from 'lucide-react';
import { api, call, type Schemas } from '../../api/client';
import { words } from '../../lib/format';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { Badge } from '../../ui/Badge';
import { Dialog } from '../../ui/Dialog';
import { DialogButton } from '../../ui/DialogButton';
import { Empty } from '../../ui/Empty';
import { Facts } from '../../ui/Facts';
import { Choice, SearchBox } from '../../ui/filters';
import type { Tone } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { When } from '../terms/zones';
import { live } from '../ui/live';
import { Named } from '../ui/Named';
import { QueryTable } from '../ui/QueryTable';
import { RetryMail } from './RetryMail';

type Message = Schemas['MailMessage'];

const states = ['QUEUED', 'SENT', 'CAUGHT', 'SKIPPED', 'FAILED'] as const;
const tones: Partial<Record<Message['state'], Tone>> = { QUEUED: 'warn', SENT: 'good', CAUGHT: 'info', FAILED: 'bad' };

export function OutboxPage() {
  const url = useUrlState();
  const query = {
    userId: useDebounced(url.get('user').trim()),
    state: states.find((state) => state === url.get('state')),
    page: url.page,
  };
  const outbox = useQuery({
    ...live,
    queryKey: ['mail', query],
    queryFn: () => call(api.GET('/api/v1/admin/mail', { params: { query } })),
  });
  return (
    <>
      <PageHeader title="Outbox" lead="The email of the last 30 days, newest first, and what became of it." />
      <div className="filters" role="search">
        <SearchBox label="User id" value={url.get('user')} onChange={(user) => url.set({ user })} />
        <Choice
          label="State"
          all="All states"
          options={states}
          name={words}
          value={query.state ?? ''}
          onChange={(state) => url.set({ state })}
        />
      </div>
      <div className="card">
        <QueryTable
          label="Messages"
          query={outbox}
          onPage={url.setPage}
          rowKey={(m) => m.id}
          empty={<Empty icon={Mail} title="No messages" text="Each notification is also mailed, while email is on." />}
          columns={[
            { name: 'Subject', kind: 'title', cell: (m) => <strong>{m.subject}</strong> },
            { name: 'To', cell: (m) => <Named kind="users" id={m.userId} detail={m.email} /> },
            { name: 'When', cell: (m) => <When at={m.occurredAt} /> },
            { name: 'State', cell: (m) => <Badge tone={tones[m.state]}>{words(m.state)}</Badge> },
            {
              name: 'Actions',
              kind: 'actions',
              cell: (m) => (
                <div className="actions">
                  {m.state === 'FAILED' && <RetryMail label="Retry" choice={{ ids: [m.id] }} />}
                  <DialogButton label="Read" subject={m.subject} look="small" lasting>
                    {(close) => <MessageDialog message={m} onClose={close} />}
                  </DialogButton>
                </div>
              ),
            },
          ]}
        />
      </div>
    </>
  );
}

function MessageDialog({ message: m, onClose }: { message: Message; onClose: () => void }) {
  return (
    <Dialog title={m.subject} shape="wide" onClose={onClose}>
      <div className="dialog-body stack">
        <p className="prose">{m.text}</p>
        <Facts
          of={{
            To: `${m.username} <${m.email}>`,
            [words(m.state)]: <When at={m.updatedAt} />,
            Why: m.detail,
            'Next try': m.dueAt && <When at={m.dueAt} />,
          }}
        />
      </div>
    </Dialog>
  );
}
