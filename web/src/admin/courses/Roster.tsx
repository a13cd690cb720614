import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call, type Course } from '../../api/client';
import { number } from '../../lib/format';
import { SearchBox } from '../../ui/filters';
import { Loaded } from '../../ui/Loaded';
import { PlaceActions, StaffEnroll } from '../enrollments/staff';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { Segments } from '../ui/Segments';
import { type RosterRow, type RosterStatus, RosterTable, rosterTitles } from './RosterTable';

export const rosterRefreshMs = 60_000;

/** As in table.css, which hides the rest from the screen but not from paper. */
const foldedRows = 25;

async function loadAll(courseId: string, status: RosterStatus, signal: AbortSignal) {
  // By id, since a drop between two pages moves the rows.
  const rows = new Map<string, RosterRow>();
  for (let page = 0, size = 200; ; page++) {
    const params = { path: { courseId }, query: { status, page, size } };
    const { content } = await call(api.GET('/api/v1/admin/courses/{courseId}/roster', { params, signal }));
    content.forEach((entry, i) => rows.set(entry.userId, { ...entry, place: page * size + i + 1 }));
    if (content.length < size) return [...rows.values()];
  }
}

const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function matching(rows: RosterRow[], search: string) {
  const words = plain(search).split(/\s+/);
  return rows.filter((row) => {
    const text = plain(`${row.username} ${row.userId} ${row.email}`);
    return words.every((word) => text.includes(word));
  });
}

const byName = (a: RosterRow, b: RosterRow) => a.username.localeCompare(b.username);

interface Props {
  course: Course;
  /** Whether staff may add, swap and drop here. */
  editable?: boolean;
}

/** A course's students, offers and waitlist, each whole, so that all of it prints. */
export function Rosters(props: Props) {
  return (
    <>
      <Roster {...props} status="CONFIRMED" />
      {Boolean(props.course.offeredCount) && <Roster {...props} status="OFFERED" />}
      <Roster {...props} status="WAITLISTED" />
    </>
  );
}

function Roster({ course, editable, status }: Props & { status: RosterStatus }) {
  const { courseId, enrollmentCount, offeredCount, waitlistCount } = course;
  const waiting = status === 'WAITLISTED';
  const [order, setOrder] = useState<'name' | 'time'>(waiting ? 'time' : 'name');
  const [search, setSearch] = useState('');
  const [unfolded, setUnfolded] = useState(false);
  const list = useQuery({
    // The counts are cheap to poll, and say when the list is worth reading again.
    queryKey: ['roster', courseId, status, enrollmentCount, offeredCount, waitlistCount],
    queryFn: ({ signal }) => loadAll(courseId, status, signal),
    placeholderData: keepPreviousData,
    refetchInterval: rosterRefreshMs,
    gcTime: 0,
  });
  const title = rosterTitles[status];
  const total = list.data?.length ?? 0;
  const orders = { name: 'By name', time: waiting ? 'By place' : 'By time' };
  const actions = (
    <>
      {(total > 1 || search) && (
        <>
          <SearchBox label={`Search the ${title.toLowerCase()}`} value={search} onChange={setSearch} />
          <Segments label={`Order of the ${title.toLowerCase()}`} options={orders} value={order} onChange={setOrder} />
        </>
      )}
      {status === 'CONFIRMED' && editable && course.isActive && <StaffEnroll course={course} />}
    </>
  );
  return (
    <Panel title={title} actions={actions}>
      <Loaded query={list}>
        {(all) => {
          const rows = matching(order === 'name' ? all.toSorted(byName) : all, search);
          if (rows.length === 0 && total > 0) return <Nothing>Nobody matches this search.</Nothing>;
          return (
            <div className={unfolded ? 'roster' : 'roster folded'}>
              <RosterTable
                status={status}
                rows={rows}
                actions={
                  editable ? (s) => <PlaceActions courseId={courseId} userId={s.userId} status={status} /> : undefined
                }
              />
              {rows.length > foldedRows && (
                <div className="pager unprinted">
                  <span>
                    {number(unfolded ? rows.length : foldedRows)} of {number(rows.length)}
                  </span>
                  <button type="button" className="button small" onClick={() => setUnfolded(!unfolded)}>
                    {unfolded ? 'Show fewer' : 'Show all'}
                  </button>
                </div>
              )}
            </div>
          );
        }}
      </Loaded>
    </Panel>
  );
}
