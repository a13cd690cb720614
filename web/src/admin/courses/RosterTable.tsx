import type { ReactNode } from 'react';
import { type Schemas } from '../../api/client';
import { When } from '../terms/zones';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { type Column, Table } from '../ui/Table';

export const rosterTitles = { CONFIRMED: 'Roster', OFFERED: 'Offers', WAITLISTED: 'Waitlist' };

const nobody = {
  CONFIRMED: 'Nobody is enrolled yet.',
  OFFERED: 'No seat is on offer.',
  WAITLISTED: 'Nobody is waiting.',
};

export type RosterStatus = keyof typeof rosterTitles;

export type RosterRow = Schemas['RosterEntry'] & { place: number };

const seatOf = ({ reserve, overCapacityBy }: RosterRow) =>
  [reserve && `Reserved for ${reserve}`, overCapacityBy && `Over capacity, by ${overCapacityBy}`]
    .filter(Boolean)
    .join(' · ');

interface Props {
  status: RosterStatus;
  rows: RosterRow[];
  actions?: (row: RosterRow) => ReactNode;
}

export function RosterTable({ status, rows, actions }: Props) {
  const waiting = status === 'WAITLISTED';
  const columns: Column<RosterRow>[] = [
    {
      name: 'Student',
      kind: 'title',
      cell: (s) => (
        <Named
          kind="users"
          id={s.userId}
          name={s.username}
          detail={waiting ? `#${s.place} in line · ${s.userId}` : s.userId}
        />
      ),
    },
    { name: 'Email', cell: (s) => s.email },
    { name: 'Since', cell: (s) => <When at={s.since} termId={s.termId} /> },
  ];
  if (status === 'OFFERED')
    columns.push({
      name: 'Held until',
      cell: (s) => s.offerExpiresAt && <When at={s.offerExpiresAt} termId={s.termId} />,
    });
  if (rows.some(seatOf)) columns.push({ name: 'Seat', cell: (s) => seatOf(s) || '—' });
  if (actions) columns.push({ name: 'Actions', kind: 'actions', cell: actions });
  return (
    <Table
      label={rosterTitles[status]}
      rows={rows}
      rowKey={(s) => s.userId}
      empty={<Nothing>{nobody[status]}</Nothing>}
      columns={columns}
    />
  );
}
