import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { api, call } from '../../api/client';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { Empty } from '../../ui/Empty';
import { SearchBox } from '../../ui/filters';
import { PageHeader } from '../../ui/PageHeader';
import { Named } from '../ui/Named';
import { QueryTable } from '../ui/QueryTable';

export function StudentsPage() {
  const url = useUrlState();
  const query = { q: useDebounced(url.get('q')), page: url.page };
  const students = useQuery({
    queryKey: ['students', query],
    queryFn: ({ signal }) => call(api.GET('/api/v1/students', { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <PageHeader title="Advising" lead="Open a student for their courses, holds, permits and completions." />
      <div className="filters" role="search">
        <SearchBox label="Search by name, id or email" value={url.get('q')} onChange={(q) => url.set({ q })} />
      </div>
      <div className="card">
        <QueryTable
          label="Students"
          query={students}
          onPage={url.setPage}
          rowKey={(s) => s.userId}
          empty={<Empty icon={SearchX} title="No students match" text="Try a shorter search." />}
          columns={[
            {
              name: 'Student',
              kind: 'title',
              cell: (s) => <Named kind="users" base="/advising" id={s.userId} name={s.username} detail={s.userId} />,
            },
            { name: 'Email', cell: (s) => s.email },
            { name: 'Tags', cell: (s) => s.tags?.join(', ') ?? '—' },
          ]}
        />
      </div>
    </>
  );
}
