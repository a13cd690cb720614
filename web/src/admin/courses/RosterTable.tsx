import type { ReactNode } from 'react';
import { api, call, type Schemas } from '../../api/client';
import { dateTime } from '../../lib/format';
import { Named } from '../ui/Named';
import { type Column, Table } from '../ui/Table';

export const rosterTitles = { CONFIRMED: 'Roster', OFFERED: 'Offers', WAITLISTED: 'Waitlist' };

const nobody = {
  CONFIRMED: 'Nobody is enrolled yet.',
  OFFERED: 'No seat is on offer.',
  WAITLISTED: 'Nobody is waiting.',
};

export type RosterStatus = keyof typeof rosterTitles;

export type RosterRow = Schemas['RosterEntry'] & { place: number };

export async function loadRoster(
  courseId: string,
  query: { status: RosterStatus; sort?: 'name'; page: number; size: number },
) {
  const list = await call(
    api.GET('/api/v1/admin/courses/{courseId}/roster', { params: { path: { courseId }, query } }),
  );
  return { ...list, content: list.content.map((entry, i) => ({ ...entry, place: list.page * list.size + i + 1 })) };
}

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
    { name: 'Since', cell: (s) => dateTime(s.since) },
  ];
  if (status === 'OFFERED')
    columns.push({ name: 'Held until', cell: (s) => s.offerExpiresAt && dateTime(s.offerExpiresAt) });
  if (rows.some(seatOf)) columns.push({ name: 'Seat', cell: (s) => seatOf(s) || '—' });
  if (actions) columns.push({ name: 'Actions', kind: 'actions', cell: actions });
  return (
    <Table
      label={rosterTitles[status]}
      rows={rows}
      rowKey={(s) => s.userId}
      empty={<p className="panel-body muted">{nobody[status]}</p>}
      columns={columns}
    />
  );
}
