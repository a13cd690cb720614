import { useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { api, call } from '../../api/client';
import { number } from '../../lib/format';
import { useUrlState } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Loaded } from '../../ui/Loaded';
import { PageHeader } from '../../ui/PageHeader';
import { Pager } from '../../ui/Pager';
import { OnlyThisTerm } from '../terms/OnlyThisTerm';
import { useWorkingTerm } from '../terms/workingTerm';
import { live } from '../ui/live';
import { Segments } from '../ui/Segments';
import { WorkflowProgress } from '../workflows/WorkflowProgress';
import { LetterResults } from './LetterResults';
import { Letters } from './Letters';
import { ReplayOrPurge } from './ReplayOrPurge';

export function DeadLettersPage() {
  const url = useUrlState();
  const query = { code: url.get('code'), termId: useWorkingTerm(), page: url.page, size: 100 };
  const letters = useQuery({
    ...live,
    queryKey: ['deadLetters', query],
    queryFn: () => call(api.GET('/api/v1/admin/dlq', { params: { query } })),
  });
  const counts = Object.entries(letters.data?.countsByError ?? {});
  const total = counts.reduce((sum, [, n]) => sum + n, 0);
  // The keys have a prefix, or a code that is a number would come before All.
  const codes = {
    ':': `All (${number(total)})`,
    ...Object.fromEntries(counts.map(([code, n]) => [`:${code}`, `Error ${code} (${number(n)})`])),
  };
  const workflowId = url.get('workflow');
  return (
    <>
      <PageHeader title="Dead letters" lead="Changes that were promised, and that Postgres refused.">
        {letters.data && !letters.isPlaceholderData && letters.data.content.length > 0 && (
          <ReplayOrPurge
            which="all"
            letters={letters.data.content}
            total={letters.data.totalElements}
            unfiltered={!query.code && !query.termId}
          />
        )}
      </PageHeader>
      <OnlyThisTerm what="dead letters" />
      {workflowId && (
        <WorkflowProgress key={workflowId} title="Workflow" workflowId={workflowId} Result={LetterResults} />
      )}
      {total > 0 && (
        <Segments<string>
          label="Error"
          options={codes}
          value={`:${query.code}`}
          onChange={(key) => url.set({ code: key.slice(1) })}
        />
      )}
      <div className="card">
        <Loaded query={letters}>
          {(list) => (
            <>
              {list.content.length > 0 ? (
                <Letters letters={list.content} />
              ) : (
                <Empty
                  icon={CircleCheck}
                  title={total ? 'None left here' : 'No dead letters'}
                  text={total ? 'Others are waiting under All.' : 'Nothing is waiting for a replay or a purge.'}
                />
              )}
              <Pager of={list} onPage={url.setPage} />
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
