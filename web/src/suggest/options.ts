import type { Course } from '../api/client';
import { fits } from '../catalog/sections';
import { clash } from '../week/clash';
import { costOfCourse, type Outline, outlineOf, type Wishes } from './cost';

/** One thing to take: any section of an offering that is like the one in the plan, if there is one. */
export interface Want {
  code: string;
  sections: Course[];
  planned?: Course;
}

/** One way to take it: a section, and those that it needs. */
export interface Option {
  courses: Course[];
  /** Options with equal times make the same week. */
  times: string;
  cost: number;
  outline: Outline;
}

/** Several times what any offering at Virginia has. The cheapest sections come first. */
const maxSets = 3000;

export const timesOf = (courses: Course[]) =>
  courses
    .flatMap(({ meetings }) =>
      meetings.map(({ days, start, end, from, until }) => [days, start, end, from, until].join()),
    )
    .sort()
    .join(' ');

/** The sections that stand for the offering: its lectures, and not a lab that could be taken alone. */
export function leadsOf({ sections, planned }: Want): Course[] {
  if (planned) {
    const sameClass = (one: Course) => !planned.repeatable || one.topic === planned.topic;
    return sections.filter((one) => one.component === planned.component && sameClass(one));
  }
  const needed = new Set(sections.flatMap(({ needs = [] }) => needs));
  const whole = sections.filter(({ needs, component = '' }) => Boolean(needs?.length) || !needed.has(component));
  const most = Math.max(...whole.map(({ credits }) => credits));
  const components = new Set(whole.filter(({ credits }) => credits === most).map(({ component }) => component));
  return whole.filter(({ component }) => components.has(component));
}

function firstOfEach<T>(all: T[], keyOf: (one: T) => string): T[] {
  const seen = new Set<string>();
  return all.filter((one) => !seen.has(keyOf(one)) && seen.add(keyOf(one)));
}

function* setsWith(set: Course[], sections: Course[]): Generator<Course[], undefined, undefined> {
  const need = set.flatMap(({ needs = [] }) => needs).find((name) => !set.some(({ component }) => component === name));
  if (need === undefined) return yield set;
  for (const one of sections)
    if (one.component === need && set.every((other) => fits(one, other) && !clash(one, other)))
      yield* setsWith([...set, one], sections);
}

/** The ways to take something, cheapest first. Of those that differ only in their seats, the best stands for all. */
export function optionsOf(want: Want, wishes: Wishes, held: Course[]): { options: Option[]; complete: boolean } {
  const isHeld = (course: Course) => held.some(({ courseId }) => courseId === course.courseId);
  const costOf = new Map(want.sections.map((one) => [one, isHeld(one) ? -1 : costOfCourse(one, wishes)]));
  const cost = (one: Course) => costOf.get(one) ?? 0;
  const merged = (courses: Course[]) =>
    firstOfEach(
      courses.toSorted((a, b) => cost(a) - cost(b) || b.availableSeats - a.availableSeats),
      (one) => JSON.stringify([one.component, one.group, one.needs, one.poolId, one.repeatable, timesOf([one])]),
    );
  const sections = merged(want.sections);
  const all: Option[] = [];
  leads: for (const lead of merged(leadsOf(want))) {
    for (const courses of setsWith([lead], sections)) {
      const added = courses.filter((one) => !isHeld(one));
      const total = added.reduce((sum, one) => sum + cost(one), 0);
      if (all.push({ courses, times: timesOf(courses), cost: total, outline: outlineOf(added) }) > maxSets) break leads;
    }
  }
  all.sort((a, b) => a.cost - b.cost);
  const pools = ({ courses }: Option) => courses.flatMap(({ poolId }) => poolId ?? []).sort();
  return {
    options: firstOfEach(all, (one) => JSON.stringify([one.times, pools(one)])),
    complete: all.length <= maxSets,
  };
}
