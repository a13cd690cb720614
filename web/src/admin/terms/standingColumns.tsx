import type { Schemas } from '../../api/client';
import { dateTime } from '../../lib/format';
import type { Column } from '../ui/Table';
import { EditStanding } from './EditStanding';

const inherited = <span className="muted">As the term</span>;

export const standingColumns: Column<Schemas['Standing']>[] = [
  {
    name: 'Hold',
    cell: (s) => (s.hold ? <strong className="hold">{s.hold}</strong> : <span className="muted">None</span>),
  },
  { name: 'Opens', cell: (s) => (s.opensAt ? dateTime(s.opensAt) : inherited) },
  { name: 'Credit limit', cell: (s) => s.maxCredits ?? inherited },
  { name: 'Actions', kind: 'actions', cell: (s) => <EditStanding standing={s} /> },
];
