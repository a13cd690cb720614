import type { Course } from '../api/client';
import { excludes } from '../catalog/sections';
import { clash } from '../week/clash';
import { costOfShape, joined, type Outline, outlineOf, type Wishes } from './cost';
import { type Option, optionsOf, type Want } from './options';

// Branch and bound. It only proposes: the server's check judges a week once it is the plan.

export interface Question {
  wants: Want[];
  held: Course[];
  wishes: Wishes;
}

interface Week {
  /** For each want, its section and those that go with it. */
  sets: Course[][];
  cost: number;
}

export interface Answer {
  weeks: Week[];
  /** If there is no week: codes and held courses that can't all be had, though any fewer can. */
  conflict?: { codes: string[]; held: Course[] };
  /** False if the search was cut short, so that there may be better weeks. */
  complete: boolean;
}

const weeksOffered = 3;

/** A bound on work and not on time, so that every device gives the same answer. A step looks at one option. */
const stepsPerWeek = 90_000;

const conflicts = (a: Course, b: Course) => a.courseId === b.courseId || clash(a, b) || excludes(a, b);

/** An option, with its courses by their numbers in one search. */
interface Numbered extends Option {
  want: number;
  numbers: number[];
}

/** Numbers the options' courses, and works out which others a course rules out when that is first asked. */
function numbered(options: Option[][]) {
  const courses = [...new Set(options.flat().flatMap((option) => option.courses))];
  const numbers = new Map(courses.map((course, i) => [course, i]));
  const rows: Uint8Array[] = [];
  const rowOf = (i: number) =>
    (rows[i] ??= Uint8Array.from(courses, (other) => Number(conflicts(courses[i] as Course, other))));
  return {
    lists: options.map((list, want) =>
      list.map((one): Numbered => ({ ...one, want, numbers: one.courses.map((course) => numbers.get(course) ?? 0) })),
    ),
    goingWith: (picked: Numbered) => {
      const ruledOut = picked.numbers.map(rowOf);
      return (other: Numbered) => !ruledOut.some((row) => other.numbers.some((i) => row[i]));
    },
  };
}

interface Goal {
  wishes: Wishes;
  /** The week must have other times than each of these, for at least `differences` wants. */
  unlike: Numbered[][];
  differences: number;
  /** Any week will do. */
  any?: boolean;
}

function cheapest(
  lists: Numbered[][],
  start: Outline,
  goingWith: ReturnType<typeof numbered>['goingWith'],
  goal: Goal,
) {
  let best: Numbered[] | undefined;
  let bestCost = Infinity;
  let steps = stepsPerWeek;
  const picks: Numbered[] = [];
  // The most that each want could fill of each day's gaps.
  const fills = new Map(
    lists.map((list) => [
      list[0]?.want,
      start.taken.map((_, day) => Math.max(...list.map(({ outline }) => outline.taken[day] ?? 0))),
    ]),
  );

  function visit(open: Numbered[][], outline: Outline, cost: number, alike: number[]) {
    if (open.length === 0) {
      [best, bestCost] = [picks.toSorted((a, b) => a.want - b.want), cost + costOfShape(outline, goal.wishes)];
      return;
    }
    // The want with the fewest options left fails soonest.
    const [list = [], ...rest] = open.toSorted((a, b) => a.length - b.length);
    const fillable = outline.taken.map((_, day) =>
      rest.reduce((sum, [one]) => sum + (fills.get(one?.want)?.[day] ?? 0), 0),
    );
    const leastOf = (others: Numbered[][]) => others.reduce((sum, [one]) => sum + (one?.cost ?? Infinity), 0);
    const least = leastOf(rest);
    const branches = [];
    for (const option of list) {
      if (cost + option.cost + least >= bestCost) break;
      const next = joined(outline, option.outline);
      const floor = cost + option.cost + costOfShape(next, goal.wishes, fillable);
      branches.push({ option, next, floor, promise: option.cost + costOfShape(next, goal.wishes) });
      steps -= 3;
    }
    for (const { option, next, floor } of branches.sort((a, b) => a.promise - b.promise)) {
      if (steps <= 0 || (best && goal.any)) return;
      if (floor + least >= bestCost) continue;
      const same = goal.unlike.map((week, i) => (alike[i] ?? 0) + Number(week[option.want]?.times === option.times));
      if (same.some((count) => lists.length - count < goal.differences)) continue;
      const goes = goingWith(option);
      const left = rest.map((others) => others.filter(goes));
      steps -= rest.reduce((sum, others) => sum + others.length, 1);
      if (floor + leastOf(left) >= bestCost) continue;
      picks.push(option);
      visit(left, next, cost + option.cost, same);
      picks.pop();
    }
  }

  visit(lists, start, 0, []);
  return { best, cost: bestCost, complete: steps > 0 };
}

const around = (held: Course[]) => (option: Option) =>
  option.courses.every(
    (one) => held.some(({ courseId }) => courseId === one.courseId) || !held.some((other) => conflicts(one, other)),
  );

/** Leaves out, one at a time, whatever is not needed to make the rest impossible. */
function smallest<T>(all: T[], impossible: (some: T[]) => boolean): T[] {
  let needed = all;
  for (const one of all) {
    const without = needed.filter((other) => other !== one);
    if (impossible(without)) needed = without;
  }
  return needed;
}

/** The best week, and then the best ones that differ from those before in a third of the wants that leave a choice. */
export function suggest({ wants, held, wishes }: Question): Answer {
  const found = wants.map((want) => optionsOf(want, wishes, held));
  const { lists, goingWith } = numbered(found.map(({ options }) => options));
  const possible = lists.map((list) => list.filter(around(held)));
  const flexible = possible.filter((list) => list.some(({ times }) => times !== list[0]?.times)).length;
  const goal: Goal = { wishes, unlike: [], differences: Math.max(1, Math.ceil(flexible / 3)) };
  const answer: Answer = { weeks: [], complete: found.every(({ complete }) => complete) };
  while (answer.weeks.length < weeksOffered) {
    const { best, cost, complete } = cheapest(possible, outlineOf(held), goingWith, goal);
    answer.complete &&= complete;
    if (!best) break;
    goal.unlike.push(best);
    answer.weeks.push({ sets: best.map(({ courses }) => courses), cost });
  }
  // A search that was cut short may find a better week second.
  answer.weeks.sort((a, b) => a.cost - b.cost);
  if (answer.weeks.length > 0 || !answer.complete) return answer;

  const impossible = (some: Numbered[][], kept: Course[]) => {
    const open = some.map((list) => list.filter(around(kept)));
    const { best, complete } = cheapest(open, outlineOf([]), goingWith, {
      wishes: {},
      unlike: [],
      differences: 0,
      any: true,
    });
    return !best && complete;
  };
  const atFault = smallest(lists, (some) => impossible(some, held));
  const codes = wants.filter((_, i) => atFault.includes(lists[i] ?? [])).map(({ code }) => code);
  return { ...answer, conflict: { codes, held: smallest(held, (kept) => impossible(atFault, kept)) } };
}
