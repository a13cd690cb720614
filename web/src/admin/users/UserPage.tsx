import { useQuery } from '@tanstack/react-query';
import { api, call, type Schemas } from '../../api/client';
import { words } from '../../lib/format';
import { usePathId } from '../../lib/url';
import { useSession } from '../../session/session';
import { PersonalExport } from '../../settings/MyData';
import { Loaded } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { StudentTrail } from '../audit/StudentTrail';
import { Receipts } from '../records/Receipts';
import { StudentRecord } from '../records/StudentRecord';
import { Tags } from '../records/Tags';
import { ChangeButton } from '../ui/ChangeButton';
import { EditUser } from './EditUser';
import { EraseUser, Erasure } from './EraseUser';
import { UserStandings } from './UserStandings';

export function UserPage() {
  const userId = usePathId();
  const found = useQuery({
    queryKey: ['user', userId],
    queryFn: () => call(api.GET('/api/v1/admin/users/{userId}', { params: { path: { userId } } })),
  });
  return (
    <Loaded query={found} subject="User">
      {(user) => (
        <>
          <PageHeader
            title={user.username}
            lead={[userId, words(user.role), ...(user.erasedAt ? [] : [user.email])].join(' · ')}
            back={{ href: '/admin/users', label: 'Users' }}
          >
            <PersonalExport userId={userId} label="Export data" />
            {!user.erasedAt && (
              <>
                <EditUser user={user} />
                <RemoveOrRestore user={user} />
              </>
            )}
            <EraseUser user={user} />
          </PageHeader>
          <Tags of={user.tags} />
          <Tags label="Grants" of={user.grants?.map(words)} />
          <Erasure user={user} />
          {!user.isActive && !user.erasedAt && (
            <Notice tone="warn" title="This user is removed">
              They can’t sign in. Their history stays.
            </Notice>
          )}
          {user.role === 'STUDENT' ? (
            <>
              <StudentRecord userId={userId} active={user.isActive} />
              <UserStandings userId={userId} readOnly={!user.isActive} />
              <div key={userId} className="columns ragged">
                <Receipts userId={userId} />
                <StudentTrail userId={userId} />
              </div>
            </>
          ) : (
            <Notice tone="info">
              {user.role === 'ADMIN' ? 'Admins' : 'Staff'} take no courses. The audit trail lists their changes, under
              their id.
            </Notice>
          )}
        </>
      )}
    </Loaded>
  );
}

function RemoveOrRestore({ user: { userId, isActive } }: { user: Schemas['User'] }) {
  const { me } = useSession();
  const params = { path: { userId } };
  return isActive ? (
    <ChangeButton
      danger
      label="Remove"
      title={`Remove ${userId}?`}
      action="Remove user"
      done="The user is removed."
      submit={() => call(api.DELETE('/api/v1/admin/users/{userId}', { params }))}
    >
      <p>They can no longer sign in, and all their courses are dropped. Restoring them does not give the seats back.</p>
      {me?.userId === userId && (
        <Notice tone="warn" title="This is your own account">
          You are signed out at once, and only another admin can restore you.
        </Notice>
      )}
    </ChangeButton>
  ) : (
    <ChangeButton
      label="Restore"
      title={`Restore ${userId}?`}
      action="Restore user"
      done="The user is restored."
      submit={() => call(api.PATCH('/api/v1/admin/users/{userId}', { params, body: { isActive: true } }))}
    >
      <p>They can sign in and enroll again.</p>
    </ChangeButton>
  );
}
