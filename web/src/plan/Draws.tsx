import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, call, type Schemas } from '../api/client';
import { dateTime, number } from '../lib/format';
import { useSession } from '../session/session';
import { Check } from '../ui/filters';
import { Notice } from '../ui/Notice';
import { Results } from './Results';
import type { Plan } from './useCart';

type Draw = Schemas['OwnDraw'];

/** The term's draws. Nothing polls them: they are read again when one begins or ends, or its result is announced. */
export function useDraws(termId: string, term?: Schemas['OwnTerm']) {
  const userId = useSession().me?.userId ?? '';
  return useQuery({
    queryKey: ['own draws', userId, termId, term?.drawRunning],
    queryFn: () => call(api.GET('/api/v1/users/{userId}/draws/{termId}', { params: { path: { userId, termId } } })),
    placeholderData: keepPreviousData,
    staleTime: 60_000,
    gcTime: 0,
  });
}

interface Props {
  termId: string;
  draws: ReturnType<typeof useDraws>;
  plan: Plan;
  timeZone?: string;
}

export function Draws({ termId, draws, plan, timeZone }: Props) {
  if (!draws.data && draws.error && plan.query.data)
    return (
      <Notice tone="warn" title="Whether this term has a draw did not load">
        <div className="offer">
          <button className="button small" onClick={() => void draws.refetch()}>
            Try again
          </button>
        </div>
      </Notice>
    );
  const all = (draws.data ?? []).toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at));
  const next = all.find(({ state }) => state === 'SCHEDULED');
  const last = all.find(({ entry }) => entry) ?? all.find(({ state }) => state === 'DONE');
  const calledOff = !next && plan.enterDraw && all[0]?.state === 'CANCELLED' && !last;
  return (
    <>
      {next && <Coming draw={next} plan={plan} timeZone={timeZone} />}
      {calledOff && (
        <Notice tone="warn" title="The draw was called off">
          Register as usual, unless another is announced.
        </Notice>
      )}
      {last?.entry && (
        <details className="card plan-result plan-drawn" open>
          <summary>
            <h2>Your draw result</h2>
          </summary>
          <p>
            You were number <strong>{number(last.entry.place)}</strong>
            {last.students && ` of ${number(last.students)}`}
            {last.entry.tier && `, in the tier ${last.entry.tier}`}, on {dateTime(last.at, timeZone)}.{' '}
            <Seed draw={last} />
          </p>
          <Results termId={termId} items={last.entry.items} />
        </details>
      )}
      {last && !last.entry && plan.enterDraw && (
        <Notice tone="info" title={`You were not in the draw of ${dateTime(last.at, timeZone)}`}>
          A draw takes the plans that are entered and have courses when it begins.
        </Notice>
      )}
    </>
  );
}

function Coming({ draw, plan, timeZone }: { draw: Draw; plan: Plan; timeZone?: string }) {
  let standing = 'You are not in it.';
  if (!plan.saved) standing = 'Your last change counts once it is saved.';
  else if (plan.enterDraw)
    standing = plan.items.length ? 'You are in. You can change your plan until then.' : 'Add a course to take part.';
  return (
    <section className="card padded plan-draw" aria-label="Draw">
      <h2>A draw runs {dateTime(draw.at, timeZone)}</h2>
      <p className="muted">
        It registers the entered plans in a random order, one course at a time, so you need not be online.
        {draw.tiers?.length ? ` These go first: ${draw.tiers.join(', then ')}.` : ''} <Seed draw={draw} />
      </p>
      <Check label="Enter my plan in the draw" value={plan.enterDraw} onChange={plan.setEnterDraw} />
      <strong role="status">{standing}</strong>
    </section>
  );
}

const Seed = ({ draw }: { draw: Draw }) => (
  <>
    The order follows from the seed <span className="code">{draw.seed}</span>.
  </>
);
