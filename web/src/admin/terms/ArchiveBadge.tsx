import type { Schemas } from '../../api/client';
import { words } from '../../lib/format';
import { Badge } from '../../ui/Badge';

export function ArchiveBadge({ term: { archiveState } }: { term: Schemas['Term'] }) {
  return archiveState && <Badge tone={archiveState === 'ARCHIVED' ? undefined : 'info'}>{words(archiveState)}</Badge>;
}
