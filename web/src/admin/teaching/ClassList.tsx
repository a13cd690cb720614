import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Loaded } from '../../ui/Loaded';
import { loadRoster, type RosterRow, RosterTable, type RosterStatus, rosterTitles } from '../courses/RosterTable';
import { Panel } from '../ui/Panel';
import { Segments } from '../ui/Segments';

export const classRefreshMs = 60_000;

async function loadAll(courseId: string, status: RosterStatus) {
  // By id, since a drop between two pages moves the rows.
  const rows = new Map<string, RosterRow>();
  for (let page = 0, size = 200; ; page++) {
    const { content } = await loadRoster(courseId, { status, page, size });
    for (const row of content) rows.set(row.userId, row);
    if (content.length < size) return [...rows.values()];
  }
}

const byName = (a: RosterRow, b: RosterRow) => a.username.localeCompare(b.username);

/** A whole roster or waitlist, with no pages, so that all of it prints. */
export function ClassList({ courseId, status }: { courseId: string; status: RosterStatus }) {
  const waiting = status === 'WAITLISTED';
  const [order, setOrder] = useState<'name' | 'time'>(waiting ? 'time' : 'name');
  const list = useQuery({
    queryKey: ['classList', courseId, status],
    queryFn: () => loadAll(courseId, status),
    refetchInterval: classRefreshMs,
  });
  const title = rosterTitles[status];
  const orders = { name: 'By name', time: waiting ? 'By place' : 'By time' };
  return (
    <Panel
      title={title}
      actions={
        <Segments label={`Order of the ${title.toLowerCase()}`} options={orders} value={order} onChange={setOrder} />
      }
    >
      <Loaded query={list}>
        {(rows) => <RosterTable status={status} rows={order === 'name' ? rows.toSorted(byName) : rows} />}
      </Loaded>
    </Panel>
  );
}
