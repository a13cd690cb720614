import { useEnrollments } from '../enroll/useEnrollments';
import { idsOf } from '../plan/cart';
import { useCart } from '../plan/useCart';
import { useCoursesById } from '../plan/useCoursesById';
import { placeOf } from '../schedule/week';
import type { WeekEntry } from './layout';
import { usePreview } from './preview';
import { WeekGrid } from './WeekGrid';

const kindOf = { CONFIRMED: 'held', WAITLISTED: 'waiting', OFFERED: 'offered' } as const;

/** The student's courses of a term, and then the first choices of their plan. */
export function useMyWeek(termId?: string): WeekEntry[] {
  const mine = useEnrollments().data?.filter((one) => one.termId === termId && !one.removed) ?? [];
  const wanted = [
    ...mine.map((one) => ({ id: one.courseId, kind: kindOf[placeOf(one)], replaces: one.replaces })),
    ...useCart(termId).items.flatMap((item) =>
      idsOf(item).map((id) => ({ id, kind: 'planned' as const, replaces: item.replaces })),
    ),
  ];
  const courses = useCoursesById(wanted.map(({ id }) => id));
  return wanted.flatMap(({ id, ...entry }) => courses.all([id]).map((course) => ({ course, ...entry })));
}

export function MyWeek({ termId, compact }: { termId?: string; compact?: boolean }) {
  const preview = usePreview().map((course) => ({ course, kind: 'preview' as const }));
  return <WeekGrid entries={[...useMyWeek(termId), ...preview]} compact={compact} />;
}
