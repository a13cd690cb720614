import { Link } from 'wouter';
import type { Schemas } from '../../api/client';
import { count, countdown, number } from '../../lib/format';
import { useRights } from '../../session/rights';
import { Badge } from '../../ui/Badge';
import { Facts } from '../../ui/Facts';
import { Notice } from '../../ui/Notice';
import { useZones } from '../terms/zones';
import { Panel } from '../ui/Panel';
import { dateTimeIn } from '../ui/time';
import { RetryMail } from './RetryMail';

const modes = { OFF: 'Off', SMTP: 'On', CATCH: 'Caught in the outbox, and not sent' };

export function MailPanel({ mail }: { mail: Schemas['MailBacklog'] }) {
  const { view } = useRights();
  const timeZone = useZones()();
  const actions = (
    <>
      {mail.failed > 0 && <RetryMail label="Retry all failed" choice={{ all: true }} />}
      {view && (
        <Link href="/admin/mail" className="button small">
          Open the outbox
        </Link>
      )}
    </>
  );
  return (
    <Panel title="Email" actions={actions}>
      <div className="panel-body stack">
        {mail.failingSince && (
          <Notice
            tone="bad"
            title={`The mail server has taken nothing since ${dateTimeIn(timeZone, mail.failingSince)}`}
          >
            Messages wait for it, and are tried again. The last error was: {mail.problem}
          </Notice>
        )}
        <Facts
          of={{
            Sending: modes[mail.mode],
            Backlog: mail.queued === 0 ? 'Empty' : count(mail.queued, 'message'),
            'Put off by the server': mail.deferred > 0 ? number(mail.deferred) : undefined,
            'Longest wait': mail.waitSeconds > 0 ? countdown(mail.waitSeconds * 1000) : undefined,
            [mail.mode === 'CATCH' ? 'Caught in the last day' : 'Sent in the last day']: number(mail.sent),
            'Failed in the last day': mail.failed > 0 ? <Badge tone="bad">{number(mail.failed)}</Badge> : 'None',
          }}
        />
      </div>
    </Panel>
  );
}
