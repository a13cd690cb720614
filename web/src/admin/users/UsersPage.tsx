import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { api, call } from '../../api/client';
import { words } from '../../lib/format';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { Badge } from '../../ui/Badge';
import { Empty } from '../../ui/Empty';
import { Check, Choice, SearchBox } from '../../ui/filters';
import { PageHeader } from '../../ui/PageHeader';
import { ExportButton } from '../ui/ExportButton';
import { Named } from '../ui/Named';
import { QueryTable } from '../ui/QueryTable';
import { EditUser, roles } from './EditUser';

export function UsersPage() {
  const url = useUrlState();
  const query = {
    q: useDebounced(url.get('q')),
    role: roles.find((role) => role === url.get('role')),
    includeRemoved: url.get('removed') !== '',
    page: url.page,
  };
  const users = useQuery({
    queryKey: ['users', query],
    queryFn: ({ signal }) => call(api.GET('/api/v1/admin/users', { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <PageHeader title="Users" lead="Open a student for their courses, holds, permits and completions.">
        <ExportButton name="users" load={() => call(api.GET('/api/v1/admin/export/users', { parseAs: 'blob' }))} />
        <EditUser look="primary" />
      </PageHeader>
      <div className="filters" role="search">
        <SearchBox label="Search by name, id or email" value={url.get('q')} onChange={(q) => url.set({ q })} />
        <Choice
          label="Role"
          all="All roles"
          options={roles}
          name={words}
          value={query.role ?? ''}
          onChange={(role) => url.set({ role })}
        />
        <Check
          label="Show removed"
          value={query.includeRemoved}
          onChange={(on) => url.set({ removed: on ? '1' : '' })}
        />
      </div>
      <div className="card">
        <QueryTable
          label="Users"
          query={users}
          onPage={url.setPage}
          rowKey={(u) => u.userId}
          empty={<Empty icon={SearchX} title="No users match" text="Try a shorter search, or fewer filters." />}
          columns={[
            {
              name: 'User',
              kind: 'title',
              cell: (u) => <Named kind="users" id={u.userId} name={u.username} detail={u.userId} />,
            },
            { name: 'Email', cell: (u) => u.email },
            {
              name: 'Role',
              cell: (u) =>
                u.isActive ? (
                  <div className="links">
                    <Badge tone={u.role === 'ADMIN' ? 'info' : undefined}>{words(u.role)}</Badge>
                    {u.grants?.map(words).join(', ')}
                  </div>
                ) : (
                  <Badge tone="bad">{u.erasedAt ? 'Erased' : 'Removed'}</Badge>
                ),
            },
            { name: 'Actions', kind: 'actions', cell: (u) => !u.erasedAt && <EditUser user={u} look="small" /> },
          ]}
        />
      </div>
    </>
  );
}
