import { number } from '../../lib/format';

export function Stats({ of }: { of: [name: string, value: number | string, note: string][] }) {
  return (
    <dl className="stats">
      {of.map(([name, value, note]) => (
        <div key={name} className="card padded">
          <dt>{name}</dt>
          <dd>
            <strong>{typeof value === 'number' ? number(value) : value}</strong>
            <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}
