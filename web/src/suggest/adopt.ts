import type { Course, Schemas } from '../api/client';
import { leadsOf, type Want } from './options';

type Item = Schemas['CartItem'];

/** The plan with a week's sections. Items keep their rank, credits and alternates; those that `stays` turns down go. */
export function adopted(items: Item[], wants: Want[], sets: Course[][], stays: (item: Item) => boolean): Item[] {
  const chosen = new Set(sets.flat().map(({ courseId }) => courseId));
  const itemOf = (i: number, old?: Item): Item[] => {
    const [lead, ...others] = sets[i] ?? [];
    if (!lead) return [];
    const inRange = old?.credits !== undefined && old.credits >= lead.credits && old.credits <= (lead.creditsMax ?? 0);
    return [
      {
        ...old,
        courseId: lead.courseId,
        with: others.length > 0 ? others.map(({ courseId }) => courseId) : undefined,
        credits: inRange ? old.credits : undefined,
        alternates: old?.alternates?.filter(({ courseId }) => !chosen.has(courseId)),
      },
    ];
  };
  // By offering, not by id, since the plan may have taken another of the weeks since they were found.
  const left = new Set(wants.keys());
  const kept = items.flatMap((item) => {
    const i = [...left].find((i) => leadsOf(wants[i] as Want).some(({ courseId }) => courseId === item.courseId));
    if (i === undefined) return stays(item) ? [item] : [];
    left.delete(i);
    return itemOf(i, item);
  });
  return [...kept, ...[...left].flatMap((i) => itemOf(i))];
}
