import { ScrollText } from 'lucide-react';
import { api, call } from '../../api/client';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { Empty } from '../../ui/Empty';
import { Choice, SearchBox } from '../../ui/filters';
import { PageHeader } from '../../ui/PageHeader';
import { OnlyThisTerm } from '../terms/OnlyThisTerm';
import { useWorkingTerm } from '../terms/workingTerm';
import { ExportButton } from '../ui/ExportButton';
import { Trail } from './Trail';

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
  'Cart',
  'Preferences',
  'Mail',
  'Calendar',
  'Import',
  'DeadLetter',
];

export function AuditPage() {
  const url = useUrlState();
  const filter = {
    userId: useDebounced(url.get('user').trim()),
    courseId: useDebounced(url.get('course').trim()),
    entityId: useDebounced(url.get('entity').trim()),
    actorId: useDebounced(url.get('actor').trim()),
    // The table shows UPDATE_COURSE as "Update course", and either may be typed.
    action: useDebounced(url.get('action').trim().toUpperCase().replaceAll(' ', '_')),
    entityType: url.get('type'),
    termId: useWorkingTerm(),
  };
  return (
    <>
      <PageHeader title="Audit trail" lead="Who changed what, newest first.">
        <ExportButton
          name="audit"
          load={() => call(api.GET('/api/v1/admin/export/audit', { params: { query: filter }, parseAs: 'blob' }))}
        />
      </PageHeader>
      <div className="fields searches" role="search">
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
      </div>
      <OnlyThisTerm what="entries" />
      <div className="card">
        <Trail
          query={{ ...filter, page: url.page }}
          onPage={url.setPage}
          empty={
            <Empty
              icon={ScrollText}
              title="No entries"
              text="Filters match whole values. A student’s or a course’s id finds everything about them."
            />
          }
        />
      </div>
    </>
  );
}
