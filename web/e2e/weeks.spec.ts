import { expect, test } from '@playwright/test';
import type { Course } from '../src/api/client';
import { excludes, fits } from '../src/catalog/sections';
import { adopted } from '../src/suggest/adopt';
import { codesIn } from '../src/suggest/codes';
import { costOfCourse, costOfShape, type Day, outlineOf } from '../src/suggest/cost';
import { timesOf, type Want } from '../src/suggest/options';
import { type Question, suggest } from '../src/suggest/search';
import { clash } from '../src/week/clash';

// The search for weeks, with no page.

const patterns: Day[][] = [['MON', 'WED'], ['TUE', 'THU'], ['MON', 'WED', 'FRI'], ['FRI'], ['TUE'], ['THU']];

const section = (code: string, id: string, details: Partial<Course>) =>
  ({
    courseId: id,
    code,
    termId: 'T',
    component: 'LEC',
    credits: 3,
    availableSeats: 5,
    meetings: [],
    ...details,
  }) as Course;

function randomQuestion(seed: number): Question {
  let state = seed;
  const below = (n: number) => (state = (state * 48_271) % 2_147_483_647) % n;
  const oneOf = <T>(...all: T[]) => all[below(all.length)] as T;
  const some = <T>(n: number, make: (i: number) => T) => Array.from({ length: n }, (_, i) => make(i));
  const make = (code: string, id: string, details: Partial<Course> = {}) => {
    const hour = 10 + below(5);
    const dates = oneOf({}, {}, {}, { until: '2027-03-01' }, { from: '2027-03-02' });
    const meeting = { days: oneOf(...patterns), start: `${hour}:00`, end: `${hour + below(2)}:50`, ...dates };
    const poolId = below(12) ? undefined : `POOL-${details.component ?? 'LEC'}`;
    return section(code, id, {
      availableSeats: oneOf(0, 3, 9),
      poolId,
      meetings: below(15) ? [meeting] : [],
      ...details,
    });
  };
  const wants = some(2 + below(3), (i): Want => {
    const [code, labs] = [`GEN ${i}`, oneOf(0, 0, 2, 4)];
    const group = () => (labs ? oneOf('A', 'B', undefined) : undefined);
    const lectures = some(1 + below(3), (j) => make(code, `${i}-${j}`, { group: group(), needs: labs ? ['LAB'] : [] }));
    const lab = (j: number) =>
      make(code, `${i}-L${j}`, { component: 'LAB', credits: 0, group: group(), needs: oneOf([], ['LEC']) });
    return { code, sections: [...lectures, ...some(labs, lab)] };
  });
  const wishes = {
    from: oneOf(undefined, '11:00'),
    freeDay: oneOf<Day | 'ANY' | undefined>(undefined, 'ANY', 'FRI'),
    fewGaps: below(3) > 0,
  };
  return { wants, held: some(below(3), (i) => make(`HELD ${i}`, `H${i}`)), wishes };
}

/** Every week there is, cheapest first, by trying each lecture with each lab. */
function everyWeek({ wants, held, wishes }: Question) {
  let weeks: Course[][][] = [[]];
  for (const { sections } of wants) {
    const [lectures = [], labs = []] = ['LEC', 'LAB'].map((kind) =>
      sections.filter(({ component }) => component === kind),
    );
    const sets = lectures.flatMap((one) =>
      labs.length > 0 ? labs.filter((lab) => fits(one, lab) && !clash(one, lab)).map((lab) => [one, lab]) : [[one]],
    );
    const goes = (set: Course[], others: Course[]) =>
      set.every((a) => others.every((b) => !clash(a, b) && !excludes(a, b)));
    weeks = weeks.flatMap((week) =>
      sets.filter((set) => goes(set, [...held, ...week.flat()])).map((set) => [...week, set]),
    );
  }
  const costOf = (courses: Course[]) =>
    courses.reduce(
      (sum, one) => sum + costOfCourse(one, wishes),
      costOfShape(outlineOf([...held, ...courses]), wishes),
    );
  return weeks.map((sets) => ({ sets, cost: costOf(sets.flat()) })).sort((a, b) => a.cost - b.cost);
}

const idsOf = (sets: Course[][]) =>
  sets
    .flat()
    .map(({ courseId }) => courseId)
    .join();

test('the search agrees with trying everything', () => {
  const seen = { conflicts: 0, threeWeeks: 0 };
  for (let seed = 1; seed <= 300; seed++) {
    const question = randomQuestion(seed * 7919);
    const all = everyWeek(question);
    const { weeks, conflict, complete } = suggest(question);
    const says = `seed ${seed}`;
    expect([complete, weeks.length === 0, Boolean(conflict)], says).toEqual([true, all.length === 0, all.length === 0]);
    if (conflict) {
      seen.conflicts++;
      const wants = question.wants.filter(({ code }) => conflict.codes.includes(code));
      const possible = (left?: Want | Course) =>
        everyWeek({
          wants: wants.filter((one) => one !== left),
          held: conflict.held.filter((one) => one !== left),
          wishes: {},
        }).length > 0;
      expect([possible(), [...wants, ...conflict.held].every(possible)], says).toEqual([false, true]);
      continue;
    }
    if (weeks.length === 3) seen.threeWeeks++;
    const differences = (a: Course[][], b: Course[][]) =>
      a.filter((set, i) => timesOf(set) !== timesOf(b[i] ?? [])).length;
    const flexible = question.wants.filter(
      (want) => new Set(everyWeek({ ...question, wants: [want] }).map(({ sets }) => timesOf(sets.flat()))).size > 1,
    );
    // Each week is a real one, and the best that is unlike those before it. After the last, there is none.
    let unlike = all;
    for (const { sets, cost } of weeks) {
      expect(unlike.find((one) => idsOf(one.sets) === idsOf(sets))?.cost, says).toBeCloseTo(cost);
      expect(unlike[0]?.cost, says).toBeCloseTo(cost);
      unlike = unlike.filter((one) => differences(one.sets, sets) >= Math.max(1, flexible.length / 3));
    }
    if (weeks.length < 3) expect(unlike, says).toEqual([]);
  }
  expect(Math.min(seen.conflicts, seen.threeWeeks)).toBeGreaterThan(30);
});

test('a search that can’t finish says so, and blames no code', () => {
  // Fifteen courses for fourteen hours: no week exists, and proving it takes 14! steps.
  const wants = Array.from({ length: 15 }, (_, i) => ({
    code: `GEN ${i}`,
    sections: Array.from({ length: 14 }, (_, j) =>
      section(`GEN ${i}`, `${i}-${j}`, { meetings: [{ days: ['MON'], start: `${10 + j}:00`, end: `${10 + j}:50` }] }),
    ),
  }));
  expect(suggest({ wants, held: [], wishes: {} })).toEqual({ weeks: [], complete: false });
});

test('a list is read however it was pasted', () => {
  expect(codesIn('CS 2150, math-3100;ENWR1510\r\nPHYS 2010L CHEM 1410\tcs2150,,')).toEqual([
    'cs2150',
    'math-3100',
    'ENWR1510',
    'PHYS 2010L',
    'CHEM 1410',
  ]);
});

test('a week keeps the plan’s ranks, credits and other alternates', () => {
  const [a1, a2, b1] = [section('A', 'a1', {}), section('A', 'a2', { creditsMax: 5 }), section('B', 'b1', {})];
  const wants = [
    { code: 'B', sections: [b1] },
    { code: 'A', sections: [a1, a2], planned: a1 },
  ];
  const alternates = [{ courseId: 'a2' }, { courseId: 'z' }];
  const items = [
    { courseId: 'gone' },
    { courseId: 'a1', credits: 4, waitlist: true, alternates },
    { courseId: 'kept' },
  ];
  expect(adopted(items, wants, [[b1], [a2]], ({ courseId }) => courseId === 'kept')).toEqual([
    { courseId: 'a2', credits: 4, waitlist: true, alternates: [{ courseId: 'z' }] },
    { courseId: 'kept' },
    { courseId: 'b1' },
  ]);
});
