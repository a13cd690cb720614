import './plan.css';

import { CalendarOff, Printer } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { useEnrollments } from '../enroll/useEnrollments';
import { useSession } from '../session/session';
import { Empty } from '../ui/Empty';
import { Skeleton } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { MyWeek } from '../week/MyWeek';
import { choicesOf, idsOf } from './cart';
import { Draws, useDraws } from './Draws';
import { PlanList } from './PlanList';
import { Register } from './Register';
import { LastCheckout } from './Results';
import { TermPicker } from './TermPicker';
import { useCart } from './useCart';
import { useCheck } from './useCheck';
import { useCoursesById } from './useCoursesById';
import { useTerm } from './useTerm';
import { useWithoutHad } from './useWithoutHad';

const Suggest = lazy(() => import('../suggest/Suggest'));

export default function PlanPage() {
  const { termId } = useTerm();
  return (
    <>
      <PageHeader title="Plan">
        <TermPicker />
        <button className="button plan-print" onClick={() => print()}>
          <Printer />
          Print
        </button>
      </PageHeader>
      {termId ? (
        <TermPlan key={termId} termId={termId} />
      ) : (
        <div className="card">
          <Empty
            icon={CalendarOff}
            title="There is no term to plan"
            text="The registrar’s office has not set one up."
          />
        </div>
      )}
    </>
  );
}

function TermPlan({ termId }: { termId: string }) {
  const term = useSession().me?.terms.find((one) => one.termId === termId);
  const mine = useEnrollments({ poll: true }).data?.filter((one) => one.termId === termId) ?? [];
  const plan = useCart(termId);
  const check = useCheck(termId, plan.items);
  const draws = useDraws(termId, term);
  const courses = useCoursesById([
    ...mine.flatMap((one) => (one.removed ? [] : one.courseId)),
    ...plan.items.flatMap(choicesOf).flatMap(idsOf),
  ]);
  useWithoutHad(plan, mine, draws.data);
  return (
    <div className="plan">
      <div className="stack plan-top">
        <Register termId={termId} term={term} plan={plan} check={check} courses={courses} mine={mine} />
        <LastCheckout termId={termId} />
        <Draws termId={termId} draws={draws} plan={plan} timeZone={term?.timeZone} />
      </div>
      <div className="plan-week">
        <MyWeek termId={termId} />
      </div>
      <div className="stack plan-rest">
        <PlanList termId={termId} plan={plan} check={check} courses={courses} mine={mine} />
        <section className="card padded stack" aria-labelledby="suggest-heading">
          <h2 id="suggest-heading">Suggest a week</h2>
          <Suspense fallback={<Skeleton />}>
            <Suggest termId={termId} />
          </Suspense>
        </section>
      </div>
    </div>
  );
}
