import { useQuery } from '@tanstack/react-query';
import { Circle, CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, call, type Course, type Schemas } from '../api/client';
import { useOwnTerm } from '../enroll/terms';
import { useSession } from '../session/session';
import { Badge } from '../ui/Badge';
import { reserveInZone } from './requirements';

type Tick = Partial<Omit<Schemas['Tick'], 'all' | 'any'>> & { all?: Tick[]; any?: Tick[] };

/** `met` is undefined for someone with no record, and for what does not matter. */
function Line({ met, children, below }: { met?: boolean; children: ReactNode; below?: ReactNode }) {
  const Icon = met === undefined ? Circle : met ? CircleCheck : CircleX;
  return (
    <li>
      <p className={met === undefined ? undefined : met ? 'good' : 'bad'}>
        <Icon />
        <span>
          {met !== undefined && <span className="visually-hidden">{met ? 'Met: ' : 'Not met: '}</span>}
          {children}
        </span>
      </p>
      {below}
    </li>
  );
}

function evidence({ grade, seated, planned }: Tick) {
  if (seated) return 'You have a seat in it';
  if (planned) return 'It is in your plan';
  return grade === 'IP' ? 'You are taking it' : grade && `Your grade: ${grade}`;
}

/** `spare` means that a group above it is met without it. */
function Prerequisite({ tick, spare }: { tick: Tick; spare?: boolean }) {
  const met = spare && !tick.met ? undefined : tick.met;
  const branches = tick.all ?? tick.any;
  if (branches) {
    const list = branches.map((branch, i) => <Prerequisite key={i} tick={branch} spare={spare === true || tick.met} />);
    return (
      <Line met={met} below={<ul>{list}</ul>}>
        {tick.all ? 'All of' : 'One of'}
      </Line>
    );
  }
  const had = evidence(tick);
  return (
    <Line met={met}>
      <span className="code">{tick.code}</span>
      {tick.minGrade && `, ${tick.minGrade} or better`}
      {tick.concurrent && ', before or in the same term'}
      {had && <span className="muted"> · {had}</span>}
    </Line>
  );
}

/** Who may take a course. For a student, the server ticks each part against their record. */
export function WhoMayTake({ course }: { course: Course }) {
  const { courseId, prerequisites, restrictedTo, consent, reserves = [] } = course;
  const { me } = useSession();
  const timeZone = useOwnTerm(course.termId)?.timeZone;
  const userId = me?.role === 'STUDENT' && !course.archived ? me.userId : '';
  const any = Boolean(prerequisites ?? restrictedTo) || Boolean(consent) || reserves.length > 0;
  const onlyReserved = course.availableSeats > 0 && course.reservedSeats === course.availableSeats;
  const { data, error } = useQuery({
    // It is read again with the permits, and when the open seats run out. Nothing polls it.
    queryKey: [
      'permits',
      userId,
      'eligibility',
      courseId,
      course.prerequisitesText,
      restrictedTo,
      consent,
      onlyReserved,
    ],
    queryFn: () =>
      call(api.GET('/api/v1/users/{userId}/eligibility/{courseId}', { params: { path: { userId, courseId } } })),
    enabled: any && userId !== '',
  });
  if (!any) return null;
  const passes = (code: string) => data?.refusals.every((refusal) => refusal.code !== code);
  const tree: Tick | undefined = data?.prerequisites ?? prerequisites;
  const excused = tree?.met === false && passes('PREREQUISITE_MISSING');
  const barred = data && data.refusals.length > 0;
  return (
    <section className="card padded stack" aria-labelledby="who-may">
      <div className="heading-row">
        <h2 id="who-may">Who may take it</h2>
        {data && <Badge tone={barred ? 'warn' : 'good'}>{barred ? 'Not open to you yet' : 'You can take this'}</Badge>}
      </div>
      <ul className="ticks">
        {(tree?.all ?? (tree ? [tree] : [])).map((tick, i) => (
          <Prerequisite key={i} tick={tick} spare={excused} />
        ))}
        {excused && <Line met>Your permit waives the prerequisites</Line>}
        {restrictedTo && <Line met={passes('RESTRICTED')}>Only for {restrictedTo.join(' or ')}</Line>}
        {consent && <Line met={passes('CONSENT_REQUIRED')}>Needs a permit from the instructor</Line>}
        {reserves.length > 0 && (
          <Line met={passes('SEATS_RESERVED') === false ? false : undefined}>
            Reserved: {reserves.map((reserve) => reserveInZone(reserve, timeZone)).join('; ')}
          </Line>
        )}
      </ul>
      {error && <p className="muted">Your record could not be checked. {error.message}.</p>}
    </section>
  );
}
