import { number } from '../lib/format';

interface Props {
  of: { page: number; size: number; totalElements: number };
  onPage: (page: number) => void;
}

export function Pager({ of: { page, size, totalElements: total }, onPage }: Props) {
  const last = Math.max(0, Math.ceil(total / size) - 1);
  if (last === 0 && page === 0) return null;
  return (
    <div className="pager">
      <span>
        {page > last
          ? 'Past the last page'
          : `${number(page * size + 1)}–${number(Math.min(total, (page + 1) * size))} of ${number(total)}`}
      </span>
      <button
        type="button"
        className="button small"
        disabled={page === 0}
        onClick={() => onPage(Math.min(page - 1, last))}
      >
        Previous
      </button>
      <button type="button" className="button small" disabled={page >= last} onClick={() => onPage(page + 1)}>
        Next
      </button>
    </div>
  );
}
