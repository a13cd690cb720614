import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call } from '../../api/client';
import { number } from '../../lib/format';
import { useDebounced } from '../../lib/useDebounced';
import { Check, SearchBox } from '../../ui/filters';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { QueryTable } from '../ui/QueryTable';
import { Outcomes } from './Outcomes';
import type { Draw } from './queries';

/** What a finished draw gave each student. */
export function Entries({ draw: { termId, drawId, rehearse } }: { draw: Draw }) {
  const [view, setView] = useState({ userId: '', misfits: false, page: 0 });
  const query = { ...view, userId: useDebounced(view.userId.trim()), size: 10 };
  const entries = useQuery({
    queryKey: ['entries', drawId, query],
    queryFn: ({ signal }) =>
      call(
        api.GET('/api/v1/admin/terms/{termId}/draws/{drawId}/entries', {
          params: { path: { termId, drawId }, query },
          signal,
        }),
      ),
    placeholderData: keepPreviousData,
  });
  const filters = (
    <>
      <SearchBox label="Student id" value={view.userId} onChange={(userId) => setView({ ...view, userId, page: 0 })} />
      {!rehearse && (
        <Check
          label="Misfits only"
          value={view.misfits}
          onChange={(misfits) => setView({ ...view, misfits, page: 0 })}
        />
      )}
    </>
  );
  return (
    <Panel title="Students" actions={filters}>
      <QueryTable
        label="Students"
        query={entries}
        onPage={(page) => setView({ ...view, page })}
        rowKey={(e) => e.userId}
        empty={
          <Nothing>
            {query.userId ? 'No student matches. Type a whole id.' : query.misfits && 'There was no misfit.'}
            {rehearse && ' Only a term’s newest rehearsal keeps its students.'}
          </Nothing>
        }
        columns={[
          {
            name: 'Student',
            kind: 'title',
            cell: (e) => (
              <Named kind="users" id={e.userId} detail={[e.tier, e.misfit && 'Misfit'].filter(Boolean).join(' · ')} />
            ),
          },
          { name: 'Place', kind: 'number', cell: (e) => number(e.place) },
          { name: 'Result', cell: (e) => <Outcomes entry={e} /> },
        ]}
      />
    </Panel>
  );
}
