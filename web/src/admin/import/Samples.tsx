import type { Schemas } from '../../api/client';
import { Badge } from '../../ui/Badge';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { fields, type Kind } from './fields';

type Sample = Schemas['Sample'];

const actions = { CREATE: 'Add', UPDATE: 'Update', REMOVE: 'Remove', RESTORE: 'Restore' };

// What an import sets or infers, though no column of that name feeds it.
const sectionLabels: Record<string, string> = {
  ...fields.sections,
  isActive: 'Active',
  needs: 'Needs',
  group: 'Group',
  repeatable: 'Repeatable',
  rooms: 'Rooms',
};

const longest = 120;
const short = (value: string) => (value.length > longest ? `${value.slice(0, longest)}…` : value);

/** A change of a student's list has all of it, before and after. This shows the items that differ. */
function ListChange(change: Schemas['FieldChange']) {
  const without = (list = '', other = '') =>
    short(
      list
        .split('; ')
        .filter((item) => !other.split('; ').includes(item))
        .join('; '),
    );
  const [gone, added] = [without(change.old, change.new), without(change.new, change.old)];
  return (
    <>
      {gone && (
        <div>
          <span className="muted">Removes:</span> <del>{gone}</del>
        </div>
      )}
      {added && (
        <div>
          <span className="muted">Adds:</span> {added}
        </div>
      )}
      {!gone && !added && <span className="muted">Only whether it blocks drops</span>}
    </>
  );
}

function Changes({ kind, sample: { changes } }: { kind: Kind; sample: Sample }) {
  if (kind === 'holds' || kind === 'completions')
    return changes.map((change) => <ListChange key={change.field} {...change} />);
  return changes.map((change) => (
    <div key={change.field}>
      <span className="muted">{fields[kind][change.field] ?? sectionLabels[change.field] ?? change.field}:</span>{' '}
      {change.old && (
        <>
          <del>{short(change.old)}</del> →{' '}
        </>
      )}
      {change.new ? short(change.new) : <Badge tone="warn">Cleared</Badge>}
    </div>
  ));
}

/** Some of the rows that an import would change. The server puts what is removed or cleared first. */
export function Samples({ kind, samples }: { kind: Kind; samples: Sample[] }) {
  return (
    <Panel title="Sample of the changes">
      <Table
        label="Sample rows"
        rows={samples}
        rowKey={(_, i) => i}
        columns={[
          { name: 'Row', kind: 'number', cell: ({ row }) => row || '—' },
          { name: 'Id', cell: ({ id }) => id },
          {
            name: 'Action',
            cell: ({ action }) => <Badge tone={action === 'REMOVE' ? 'bad' : undefined}>{actions[action]}</Badge>,
          },
          {
            name: 'Values',
            cell: (sample) => (
              <div>
                <Changes kind={kind} sample={sample} />
              </div>
            ),
          },
        ]}
      />
    </Panel>
  );
}
