import type { ReactNode } from 'react';

export interface Column<T> {
  name: string;
  /** `title` and `actions` take a whole line when a narrow screen stacks the cells. */
  kind?: 'title' | 'number' | 'actions';
  cell: (row: T) => ReactNode;
}

interface Props<T> {
  label: string;
  rows: T[];
  rowKey: (row: T, index: number) => string | number;
  columns: Column<T>[];
  empty?: ReactNode;
}

export function Table<T>({ label, rows, rowKey, columns, empty }: Props<T>) {
  if (rows.length === 0) return empty;
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ name, kind }) => (
              <th key={name} className={kind && `cell-${kind}`}>
                {kind === 'actions' ? <span className="visually-hidden">{name}</span> : name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={rowKey(row, i)}>
              {columns.map(({ name, kind, cell }) => (
                <td key={name} className={kind && `cell-${kind}`} data-name={name}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
