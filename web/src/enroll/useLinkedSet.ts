import { useState } from 'react';
import type { Course } from '../api/client';
import { useSections } from '../api/offerings';
import { fits } from '../catalog/sections';

/** A component that must be taken along, and the sections of it that fit. */
interface Slot {
  component: string;
  options: Course[];
  chosen?: Course;
}

function slotsFor(course: Course, sections: Course[], picks: Record<string, string>, held: string[]): Slot[] {
  const slots: Slot[] = [];
  // A chosen section may have needs of its own, so the set grows as it is walked.
  const set = [course];
  for (const member of set) {
    for (const component of member.needs ?? []) {
      if (component === course.component || slots.some((slot) => slot.component === component)) continue;
      const options = sections.filter((one) => one.component === component && set.every((other) => fits(one, other)));
      const chosen =
        options.find(({ courseId }) => courseId === picks[component]) ??
        options.find(({ courseId }) => held.includes(courseId)) ??
        (options.length === 1 ? options[0] : undefined);
      slots.push({ component, options, chosen });
      if (chosen) set.push(chosen);
    }
  }
  return slots;
}

/** The choice of sections to go with a course. One that the student holds is chosen at first. */
export function useLinkedSet(course: Course, held: string[]) {
  const sections = useSections(course.needs?.length ? course : undefined);
  const [picks, setPicks] = useState<Record<string, string>>({});
  const slots = slotsFor(course, sections.data ?? [], picks, held);
  return {
    sections,
    slots,
    held,
    chosen: slots.flatMap(({ chosen }) => chosen ?? []),
    pick: (component: string, courseId: string) => setPicks({ ...picks, [component]: courseId }),
  };
}

export type LinkedSet = ReturnType<typeof useLinkedSet>;
