import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import { useState } from 'react';
import { api, call, type Schemas } from '../../api/client';
import { dateTime, words } from '../../lib/format';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { Empty } from '../../ui/Empty';
import { Choice, SearchBox } from '../../ui/filters';
import { Loaded } from '../../ui/Loaded';
import { PageHeader } from '../../ui/PageHeader';
import { Pager } from '../../ui/Pager';
import { TermFilter } from '../terms/TermFilter';
import { ExportButton } from '../ui/ExportButton';
import { Table } from '../ui/Table';
import { EntryDialog } from './EntryDialog';

const entityTypes = [
  'Enrollment',
  'Course',
  'Pool',
  'User',
  'Term',
  'Standing',
  'Hold',
  'Permit',
  'Completions',
  'Import',
  'DeadLetter',
];

export function AuditPage() {
  const url = useUrlState();
  // The page holds the dialog, since new entries push its row away.
  const [opened, setOpened] = useState<Schemas['AuditEntry']>();
  const filter = {
    userId: useDebounced(url.get('user').trim()),
    courseId: useDebounced(url.get('course').trim()),
    entityId: useDebounced(url.get('entity').trim()),
    actorId: useDebounced(url.get('actor').trim()),
    // The table shows UPDATE_COURSE as "Update course", and either may be typed.
    action: useDebounced(url.get('action').trim().toUpperCase().replaceAll(' ', '_')),
    entityType: url.get('type'),
    termId: url.get('term'),
  };
  const query = { ...filter, page: url.page };
  const trail = useQuery({
    queryKey: ['audit', query],
    queryFn: ({ signal }) => call(api.GET('/api/v1/admin/audit', { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: 5000,
  });
  return (
    <>
      <PageHeader title="Audit trail" lead="Who changed what, newest first.">
        <ExportButton
          name="audit"
          load={() => call(api.GET('/api/v1/admin/export/audit', { params: { query: filter }, parseAs: 'blob' }))}
        />
      </PageHeader>
      <div className="fields narrow" role="search">
        <SearchBox label="Student id" value={url.get('user')} onChange={(user) => url.set({ user })} />
        <SearchBox label="Course id" value={url.get('course')} onChange={(course) => url.set({ course })} />
        <SearchBox label="Subject id" value={url.get('entity')} onChange={(entity) => url.set({ entity })} />
        <SearchBox label="Actor id" value={url.get('actor')} onChange={(actor) => url.set({ actor })} />
        <SearchBox label="Action" value={url.get('action')} onChange={(action) => url.set({ action })} />
        <Choice
          label="Kind of subject"
          all="All kinds"
          options={entityTypes}
          value={filter.entityType}
          onChange={(type) => url.set({ type })}
        />
        <TermFilter />
      </div>
      <div className="card">
        <Loaded query={trail}>
          {(list) => (
            <>
              <Table
                label="Audit trail"
                rows={list.content}
                rowKey={(e) => e.eventId}
                empty={
                  <Empty
                    icon={ScrollText}
                    title="No entries"
                    text="Filters match whole values. A student’s or a course’s id finds everything about them."
                  />
                }
                columns={[
                  {
                    name: 'Change',
                    kind: 'title',
                    cell: (e) => (
                      <div className="named">
                        <strong>{words(e.action)}</strong>
                        <small>{e.entityId.replace('\x1f', ' · ')}</small>
                      </div>
                    ),
                  },
                  {
                    name: 'By',
                    cell: (e) => (
                      <div className="named">
                        {e.actorName ?? (e.actorId ? '' : 'The system')}
                        <small>{e.actorId}</small>
                      </div>
                    ),
                  },
                  { name: 'When', cell: (e) => dateTime(e.occurredAt) },
                  {
                    name: 'Actions',
                    kind: 'actions',
                    cell: (e) => (
                      <button
                        className="button small"
                        aria-haspopup="dialog"
                        aria-label={`Details of ${words(e.action)} ${e.entityId}`}
                        onClick={() => setOpened(e)}
                      >
                        Details
                      </button>
                    ),
                  },
                ]}
              />
              <Pager of={list} onPage={url.setPage} />
            </>
          )}
        </Loaded>
      </div>
      {opened && <EntryDialog entry={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
