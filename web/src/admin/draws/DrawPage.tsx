import { useQuery } from '@tanstack/react-query';
import { termName } from '../../enroll/terms';
import { count, number } from '../../lib/format';
import { usePathId } from '../../lib/url';
import { Facts } from '../../ui/Facts';
import { Loaded } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { OfTerm } from '../terms/OfTerm';
import { inTerm } from '../terms/workingTerm';
import { Panel } from '../ui/Panel';
import { Stats } from '../ui/Stats';
import { dateTimeIn } from '../ui/time';
import { Comparison } from './Comparison';
import { DrawnCourses } from './DrawnCourses';
import { Entries } from './Entries';
import { Pending } from './Pending';
import { type Draw, drawQuery, isOver, type Term } from './queries';
import { Rehearse } from './SetUp';
import { Shortest } from './Shortest';
import { StateBadge } from './StateBadge';
import { WhatIf } from './WhatIf';
import { kindOf, tiersOf } from './words';

export function DrawPage() {
  const drawId = usePathId();
  return <OfTerm title="Draw">{(term) => <OneDraw key={drawId} term={term} drawId={drawId} />}</OfTerm>;
}

function OneDraw({ term, drawId }: { term: Term; drawId: string }) {
  return (
    <Loaded query={useQuery(drawQuery(term.termId, drawId))} subject="Draw">
      {(draw) => (
        <>
          <PageHeader
            title={`${kindOf(draw)} of ${termName(term)}`}
            lead={draw.rehearse && 'What a draw would give. No seat is given, and nobody is told.'}
            back={{ href: inTerm('/admin/draws', term.termId), label: 'Draws' }}
          >
            {!draw.rehearse && draw.state === 'SCHEDULED' && <Rehearse term={term} like={draw} />}
            {draw.rehearse && draw.state === 'DONE' && !term.archiveState && <WhatIf draw={draw} />}
          </PageHeader>
          {!isOver(draw) && <Pending term={term} draw={draw} />}
          {draw.state === 'CANCELLED' && (
            <Notice tone="info" title="It was cancelled before it began, and gave no seat" />
          )}
          {draw.state === 'DONE' && <Result term={term} draw={draw} />}
          <Panel title="Settings" actions={<StateBadge draw={draw} />}>
            <div className="panel-body">
              <Facts
                of={{
                  Seed: draw.seed,
                  [draw.rehearse ? 'As if it were' : 'Time']: dateTimeIn(term.timeZone, draw.at),
                  Tiers: draw.tiers ? tiersOf(draw.tiers) : 'None',
                  'Capacities tried': Object.entries(draw.capacities ?? {})
                    .map(([courseId, seats]) => `${courseId}: ${number(seats)}`)
                    .join(', '),
                  'Set up by': draw.startedBy,
                }}
              />
            </div>
          </Panel>
        </>
      )}
    </Loaded>
  );
}

function Result({ term, draw }: { term: Term; draw: Draw }) {
  const { totals, courses = [] } = draw;
  if (!totals?.students) return <Notice tone="info" title="No cart was entered" />;
  const { students, seated, waitlisted, topChoice, allFirstChoices, noSeat, misfits } = totals;
  // Rounded down, so that 100% is everyone.
  const share = (n: number) => `${number(Math.floor((1000 * n) / students) / 10)}%`;
  return (
    <>
      <Stats
        of={[
          ['Students', students, `${count(seated, 'seat')}, and ${number(waitlisted)} on waitlists`],
          ['Top choice', topChoice, `${share(topChoice)} got what they ranked first`],
          ['All first choices', allFirstChoices, `${share(allFirstChoices)} got every one`],
          ['No seat', noSeat, `${share(noSeat)} got none`],
        ]}
      />
      {misfits > 0 && (
        <Notice tone="warn" title={count(misfits, 'misfit')}>
          Something that was drawn for them no longer fitted, as after a new hold. They were told why. Tick Misfits
          only, under Students, to list them.
        </Notice>
      )}
      <Comparison term={term} draw={draw} />
      <Shortest courses={courses} />
      <DrawnCourses courses={courses} />
      <Entries draw={draw} />
    </>
  );
}
