import { Field } from '../../ui/Field';
import { Panel } from '../ui/Panel';
import { fields, type Kind } from './fields';
import type { Options } from './upload';

interface Props {
  kind: Kind;
  /** Unknown until the file was read. */
  header?: string[];
  /** The column that fed each field, known once the file reads without error. */
  recognised?: Record<string, string>;
  mapping: Options['mapping'];
  onChange: (mapping: Options['mapping']) => void;
}

// No column can have this name, since the importer trims them.
const automatic = ' ';

export function Mapping({ kind, header, recognised, mapping, onChange }: Props) {
  if (!header) return null;
  const columns = [...new Set(header.filter((name) => name.trim()))];
  const choose = (field: string, column: string) =>
    onChange(
      Object.fromEntries(Object.entries({ ...mapping, [field]: column }).filter(([, chosen]) => chosen !== automatic)),
    );
  const automaticLabel = (field: string) =>
    !recognised || field in mapping ? 'Automatic' : recognised[field] ? `${recognised[field]} (found)` : 'Not found';
  // The importer knows rarer fields too, and those that it found must be open to correction.
  const rarer = Object.keys({ ...recognised, ...mapping }).filter((field) => !(field in fields[kind]));
  const labels = { ...fields[kind], ...Object.fromEntries(rarer.map((field) => [field, field])) };
  return (
    <Panel title="Columns">
      <div className="panel-body fields narrow">
        {Object.entries(labels).map(([field, label]) => (
          <Field key={field} label={label}>
            <select
              className={recognised && !recognised[field] ? 'muted' : undefined}
              value={mapping[field] ?? automatic}
              onChange={({ target }) => choose(field, target.value)}
            >
              <option value={automatic}>{automaticLabel(field)}</option>
              <option value="">Leave out</option>
              {columns.map((column) => (
                <option key={column} value={column}>
                  {column}
                </option>
              ))}
            </select>
          </Field>
        ))}
      </div>
    </Panel>
  );
}
