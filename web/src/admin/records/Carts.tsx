import { useQuery } from '@tanstack/react-query';
import { api, call, type Schemas } from '../../api/client';
import { count, number } from '../../lib/format';
import { useSession } from '../../session/session';
import { Badge } from '../../ui/Badge';
import { Loaded } from '../../ui/Loaded';
import { CourseById, LabelById } from '../courses/CourseById';
import { Outcomes } from '../draws/Outcomes';
import { StateBadge } from '../draws/StateBadge';
import { TermName } from '../terms/queries';
import { Nothing } from '../ui/Nothing';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { dateTimeIn } from '../ui/time';

async function loadSaved(userId: string, { termId, timeZone }: Schemas['OwnTerm']) {
  const params = { path: { userId, termId } };
  const cart = await call(api.GET('/api/v1/users/{userId}/carts/{termId}', { params }));
  if (!cart.updatedAt) return [];
  const draws = await call(api.GET('/api/v1/users/{userId}/draws/{termId}', { params }));
  return [{ cart, savedAt: cart.updatedAt, draws, timeZone }];
}

/** A student's saved carts in the current terms, and what the draws gave them. */
export function Carts({ userId }: { userId: string }) {
  const terms = useSession().me?.terms.filter((term) => !term.archiveState) ?? [];
  const saved = useQuery({
    queryKey: ['carts', userId, terms.map(({ termId }) => termId)],
    queryFn: async () => (await Promise.all(terms.map((term) => loadSaved(userId, term)))).flat(),
  });
  return (
    <Panel title="Carts and draws">
      <Loaded query={saved}>
        {(list) =>
          list.length === 0 ? (
            <p className="panel-body muted">No cart is saved for a current term.</p>
          ) : (
            list.map(({ cart, savedAt, draws, timeZone }) => (
              <div key={cart.termId} className="cart">
                <div className="panel-body actions">
                  <h3>
                    <TermName termId={cart.termId} />
                  </h3>
                  <Badge tone={cart.enterDraw ? 'info' : undefined}>
                    {cart.enterDraw ? 'Entered in the draw' : 'Not entered in the draw'}
                  </Badge>
                  <small>Saved {dateTimeIn(timeZone, savedAt)}</small>
                </div>
                <Items cart={cart} />
                <Draws termId={cart.termId} draws={draws} timeZone={timeZone} />
              </div>
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}

const extrasOf = ({ with: others, credits }: Schemas['CartChoice']) => [
  others?.length && `with ${others.join(' and ')}`,
  credits !== undefined && `for ${count(credits, 'credit')}`,
];

const phrase = (parts: unknown[]) => parts.filter(Boolean).join(', ');

function Items({ cart: { termId, items } }: { cart: Schemas['Cart'] }) {
  return (
    <Table
      label={`Cart for ${termId}`}
      rows={items.map((item, i) => ({ ...item, rank: i + 1 }))}
      rowKey={(item) => item.rank}
      empty={<Nothing>The cart is empty.</Nothing>}
      columns={[
        { name: 'First choice', kind: 'title', cell: (item) => <CourseById courseId={item.courseId} /> },
        { name: 'Rank', kind: 'number', cell: (item) => item.rank },
        {
          name: 'Alternates',
          cell: ({ alternates }) =>
            alternates?.length ? (
              <ol>
                {alternates.map((choice, i) => (
                  <li key={i}>
                    <LabelById courseId={choice.courseId} /> {phrase(extrasOf(choice))}
                  </li>
                ))}
              </ol>
            ) : (
              '—'
            ),
        },
        {
          name: 'Asked',
          cell: (item) =>
            phrase([
              ...extrasOf(item),
              item.replaces && `in place of ${item.replaces}`,
              item.waitlist && 'waitlist if full',
            ]) || '—',
        },
      ]}
    />
  );
}

function Draws({ termId, draws, timeZone }: { termId: string; draws: Schemas['OwnDraw'][]; timeZone: string }) {
  return (
    <Table
      label={`Draws of ${termId}`}
      rows={draws}
      rowKey={(d) => d.drawId}
      columns={[
        {
          name: 'Draw',
          kind: 'title',
          cell: (d) => (
            <div className="named">
              <strong>{dateTimeIn(timeZone, d.at)}</strong>
              <small>Seed {d.seed}</small>
            </div>
          ),
        },
        {
          name: 'Place',
          kind: 'number',
          cell: ({ entry, students = 0 }) => (entry ? `${number(entry.place)} of ${number(students)}` : '—'),
        },
        {
          name: 'Result',
          cell: (d) =>
            d.entry ? <Outcomes entry={d.entry} /> : d.state === 'DONE' ? 'Took no part' : <StateBadge draw={d} />,
        },
      ]}
    />
  );
}
