import type { Schemas } from '../../api/client';
import type { Column } from '../ui/Table';
import { EditStanding } from './EditStanding';
import { When } from './zones';

const inherited = <span className="muted">As the term</span>;

export const standingColumns: Column<Schemas['Standing']>[] = [
  {
    name: 'Hold',
    cell: (s) => (s.hold ? <strong className="hold">{s.hold}</strong> : <span className="muted">None</span>),
  },
  { name: 'Opens', cell: (s) => (s.opensAt ? <When at={s.opensAt} termId={s.termId} /> : inherited) },
  { name: 'Credit limit', cell: (s) => s.maxCredits ?? inherited },
  { name: 'Actions', kind: 'actions', cell: (s) => <EditStanding standing={s} /> },
];
