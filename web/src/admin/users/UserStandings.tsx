import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { Loaded } from '../../ui/Loaded';
import { readStanding } from '../terms/queries';
import { standingColumns } from '../terms/standingColumns';
import { Named } from '../ui/Named';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

export function UserStandings({ userId }: { userId: string }) {
  const standings = useQuery({
    queryKey: ['standingsOfUser', userId],
    queryFn: async () =>
      Promise.all((await call(api.GET('/api/v1/admin/terms'))).map(({ termId }) => call(readStanding(termId, userId)))),
  });
  return (
    <Panel title="Rules by term">
      <Loaded query={standings}>
        {(list) => (
          <Table
            label="Standings"
            rows={list}
            rowKey={(s) => s.termId}
            empty={<p className="panel-body muted">There is no term yet.</p>}
            columns={[
              { name: 'Term', kind: 'title', cell: (s) => <Named kind="terms" id={s.termId} /> },
              ...standingColumns,
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
