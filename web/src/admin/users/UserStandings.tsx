import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { Loaded } from '../../ui/Loaded';
import { readStanding, useTermName } from '../terms/queries';
import { standingColumns } from '../terms/standingColumns';
import { Named } from '../ui/Named';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';

export function UserStandings({ userId, readOnly }: { userId: string; readOnly: boolean }) {
  const nameOf = useTermName();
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
            empty={<Nothing>There is no term yet.</Nothing>}
            columns={[
              {
                name: 'Term',
                kind: 'title',
                cell: (s) => <Named kind="terms" id={s.termId} name={nameOf(s.termId)} />,
              },
              ...standingColumns.filter(({ kind }) => !readOnly || kind !== 'actions'),
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
