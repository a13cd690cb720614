import { Link } from 'wouter';
import { number } from '../../lib/format';
import { Loaded } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { OfTerm } from '../terms/OfTerm';
import { Nothing } from '../ui/Nothing';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { Stats } from '../ui/Stats';
import { dateTimeIn } from '../ui/time';
import { Pending } from './Pending';
import { type Draw, isOver, pathOf, type Term, useDraws } from './queries';
import { Rehearse, SetUpDraw } from './SetUp';
import { StateBadge } from './StateBadge';
import { kindOf, triedIn } from './words';

export function DrawsPage() {
  return <OfTerm title="Draws">{(term) => <Draws term={term} />}</OfTerm>;
}

function Draws({ term }: { term: Term }) {
  const found = useDraws(term.termId, { poll: true });
  const pending = found.data?.draws.find((draw) => !draw.rehearse && !isOver(draw));
  return (
    <>
      <PageHeader title="Draws" lead="A draw checks out the students’ carts in a fair, random order.">
        {found.data && !term.archiveState && (
          <>
            <Rehearse term={term} like={pending} />
            {!pending && <SetUpDraw term={term} entered={found.data.entered} />}
          </>
        )}
      </PageHeader>
      {term.archiveState && <Notice tone="info" title="This term is read-only" />}
      {pending && <Pending key={pending.drawId} term={term} draw={pending} />}
      <Loaded query={found}>
        {({ carts, entered, draws }) => (
          <>
            <Stats
              of={[
                ['Carts', carts, 'saved with items'],
                ['Entered', entered, 'which a draw would take'],
                ['Not entered', carts - entered, 'which it would leave out'],
                ['Draws', draws.filter((draw) => !draw.rehearse && draw.state === 'DONE').length, 'done so far'],
              ]}
            />
            <Panel title="Draws and rehearsals">
              <History key={term.termId} term={term} draws={draws} />
            </Panel>
          </>
        )}
      </Loaded>
    </>
  );
}

function History({ term, draws }: { term: Term; draws: Draw[] }) {
  const total =
    (name: keyof NonNullable<Draw['totals']>) =>
    ({ totals }: Draw) =>
      totals ? number(totals[name]) : '—';
  return (
    <PagedTable
      label="Draws and rehearsals"
      rows={draws}
      rowKey={(d) => d.drawId}
      empty={<Nothing>None yet. A rehearsal shows which courses will fill, and changes nothing.</Nothing>}
      columns={[
        {
          name: 'Kind',
          kind: 'title',
          cell: (d) => (
            <div className="named">
              <Link href={pathOf(d)}>{kindOf(d)}</Link>
              <small>{[`Seed ${d.seed}`, triedIn(d)].filter(Boolean).join(' · ')}</small>
            </div>
          ),
        },
        { name: 'Time', cell: (d) => dateTimeIn(term.timeZone, d.at) },
        { name: 'State', cell: (d) => <StateBadge draw={d} /> },
        { name: 'Students', kind: 'number', cell: total('students') },
        { name: 'Top choice', kind: 'number', cell: total('topChoice') },
        { name: 'No seat', kind: 'number', cell: total('noSeat') },
      ]}
    />
  );
}
