import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { usePathId } from '../../lib/url';
import { Loaded } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { Receipts } from '../records/Receipts';
import { StudentRecord } from '../records/StudentRecord';
import { Tags } from '../records/Tags';
import { TermSwitcher } from '../terms/TermSwitcher';

export function StudentPage() {
  const userId = usePathId();
  const found = useQuery({
    queryKey: ['student', userId],
    queryFn: () => call(api.GET('/api/v1/students/{userId}', { params: { path: { userId } } })),
  });
  return (
    <Loaded query={found} subject="Student">
      {({ username, email, tags, isActive }) => (
        <>
          <PageHeader title={username} lead={`${userId} · ${email}`} back={{ href: '/advising', label: 'Advising' }}>
            <TermSwitcher />
          </PageHeader>
          <Tags of={tags} />
          {!isActive && <Notice tone="warn" title="This student is removed" />}
          <StudentRecord userId={userId} active={isActive} />
          <Receipts key={userId} userId={userId} />
        </>
      )}
    </Loaded>
  );
}
