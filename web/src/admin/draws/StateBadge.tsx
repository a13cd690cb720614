import { words } from '../../lib/format';
import { Badge } from '../../ui/Badge';
import type { Draw } from './queries';

const tones = { SCHEDULED: 'info', RUNNING: 'warn', DONE: 'good', CANCELLED: undefined } as const;

export function StateBadge({ draw }: { draw: Pick<Draw, 'state'> & { rehearse?: boolean } }) {
  // A rehearsal waits for nothing.
  const state = draw.rehearse && draw.state === 'SCHEDULED' ? 'RUNNING' : draw.state;
  return <Badge tone={tones[state]}>{words(state)}</Badge>;
}
