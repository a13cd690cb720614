import { Check } from 'lucide-react';
import type { Enrollment } from '../api/client';
import { Badge } from '../ui/Badge';

export function StatusBadge({ enrollment: { status, position } }: { enrollment: Enrollment }) {
  switch (status) {
    case 'PROCESSING':
      return (
        <Badge tone="info" busy>
          Processing
        </Badge>
      );
    case 'CONFIRMED':
      return (
        <Badge tone="good">
          <Check />
          Confirmed
        </Badge>
      );
    case 'WAITLISTED':
      return <Badge tone="warn">Waitlisted{position && ` #${position}`}</Badge>;
    case 'OFFERED':
      return <Badge tone="info">Seat offered</Badge>;
    case 'CANCELLED':
      return <Badge>Dropped</Badge>;
  }
}
