import type { Schemas } from '../../api/client';
import { words } from '../../lib/format';
import { Dialog } from '../../ui/Dialog';
import { Facts } from '../../ui/Facts';
import { Notice } from '../../ui/Notice';
import { When } from '../terms/zones';
import { Table } from '../ui/Table';

/** A state as text, field by field. Other systems write to the trail too, so it may have any shape. */
function fieldsOf(state: unknown): Map<string, string> {
  const fields: [string, unknown][] =
    typeof state === 'object' || state === undefined ? Object.entries(state ?? {}) : [['value', state]];
  return new Map(fields.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]));
}

export function EntryDialog({ entry, onClose }: { entry: Schemas['AuditEntry']; onClose: () => void }) {
  const [before, after] = [fieldsOf(entry.beforeState), fieldsOf(entry.afterState)];
  const same = (name: string) => before.get(name) === after.get(name);
  const changedFirst = [...new Set([...before.keys(), ...after.keys()])].sort(
    (a, b) => Number(same(a)) - Number(same(b)),
  );
  const cell = (state: Map<string, string>, Mark: 'del' | 'ins') => (name: string) => {
    const value = state.get(name);
    if (!value) return <span className="muted">—</span>;
    return same(name) ? value : <Mark>{value}</Mark>;
  };
  return (
    <Dialog title={words(entry.action)} shape="wide" onClose={onClose}>
      <div className="dialog-body stack">
        {entry.superseded && (
          <Notice tone="info">This change was accepted, but a newer one reached Postgres first.</Notice>
        )}
        <Facts
          of={{
            Subject: `${entry.entityType} ${entry.entityId.replace('\x1f', ' · ')}`,
            By: entry.actorId ? [entry.actorName, entry.actorId].filter(Boolean).join(' · ') : 'The system',
            When: <When exact at={entry.occurredAt} />,
            Reason: entry.reason,
          }}
        />
      </div>
      <Table
        label="Before and after"
        rows={changedFirst}
        rowKey={String}
        columns={[
          { name: 'Field', kind: 'title', cell: (name) => <strong>{name}</strong> },
          { name: 'Before', cell: cell(before, 'del') },
          { name: 'After', cell: cell(after, 'ins') },
        ]}
      />
    </Dialog>
  );
}
