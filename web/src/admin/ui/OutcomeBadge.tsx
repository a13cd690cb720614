import type { Schemas } from '../../api/client';
import { Badge } from '../../ui/Badge';

const looks = {
  CONFIRMED: ['Confirmed', 'good'],
  WAITLISTED: ['Waitlisted', 'warn'],
  CANCELLED: ['Dropped', undefined],
  REFUSED: ['Refused', 'bad'],
} as const;

export function OutcomeBadge({ outcome }: Pick<Schemas['Receipt'], 'outcome'>) {
  const [label, tone] = looks[outcome];
  return <Badge tone={tone}>{label}</Badge>;
}
