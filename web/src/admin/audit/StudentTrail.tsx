import { useState } from 'react';
import { Link } from 'wouter';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { Trail } from './Trail';

export function StudentTrail({ userId }: { userId: string }) {
  const [page, setPage] = useState(0);
  const filter = (
    <Link className="button small" href={`/admin/audit?user=${encodeURIComponent(userId)}`}>
      Filter or export
    </Link>
  );
  return (
    <Panel title="Audit trail" actions={filter}>
      <Trail query={{ userId, page, size: 10 }} onPage={setPage} empty={<Nothing>No change is on record.</Nothing>} />
    </Panel>
  );
}
