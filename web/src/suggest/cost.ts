import type { Course, Meeting } from '../api/client';
import { minutesOf, weekdays } from '../lib/format';

// What makes one week better than another. A lower cost is better, and nothing here refuses anything.

export type Day = Meeting['days'][number];

export interface Wishes {
  /** No class before this time, such as 10:00. */
  from?: string;
  freeDay?: Day | 'ANY';
  fewGaps?: boolean;
}

/** An open seat outweighs every wish. An hour's gap costs 20. */
const costs = { full: 5000, doubtful: 1000, untimed: 300, noFreeDay: 300, onFreeDay: 150, early: 80, gapMinute: 1 / 3 };

/** The time between two classes that is for walking, and no gap. */
const walkMinutes = 15;

export const isFull = ({ availableSeats }: Course) => availableSeats <= 0;

export const isReserved = (course: Course) => !isFull(course) && (course.reservedSeats ?? 0) >= course.availableSeats;

const classesWhere = (courses: Course[], test: (meeting: Meeting, day: Day) => boolean) =>
  courses.flatMap(({ meetings }) => meetings.flatMap((one) => one.days.filter((day) => test(one, day)))).length;

export const earlyClasses = (courses: Course[], from = '') => classesWhere(courses, ({ start }) => start < from);

/** What a section costs, whatever else is in the week. */
export function costOfCourse(course: Course, { from, freeDay }: Wishes): number {
  return (
    (isFull(course) ? costs.full : 0) +
    (isReserved(course) || course.consent ? costs.doubtful : 0) +
    // Or a section with no time would grant every wish.
    (course.meetings.length === 0 ? costs.untimed : 0) +
    costs.early * earlyClasses([course], from) +
    costs.onFreeDay * classesWhere([course], (_, day) => day === freeDay)
  );
}

/** For each day from Monday: its first minute, its last, and the minutes that are taken. */
export interface Outline {
  first: number[];
  last: number[];
  taken: number[];
}

export function outlineOf(courses: Course[]): Outline {
  const meetings = courses.flatMap((course) => course.meetings);
  const outline: Outline = { first: [], last: [], taken: [] };
  for (const day of weekdays) {
    let [first, last, taken] = [Infinity, 0, 0];
    for (const { days, start, end } of meetings) {
      if (!days.includes(day)) continue;
      const [from, to] = [minutesOf(start), minutesOf(end > start ? end : '24:00') + walkMinutes];
      [first, last, taken] = [Math.min(first, from), Math.max(last, to), taken + to - from];
    }
    outline.first.push(first);
    outline.last.push(last);
    outline.taken.push(taken);
  }
  return outline;
}

export const joined = (a: Outline, b: Outline): Outline => ({
  first: a.first.map((minute, day) => Math.min(minute, b.first[day] ?? Infinity)),
  last: a.last.map((minute, day) => Math.max(minute, b.last[day] ?? 0)),
  taken: a.taken.map((minutes, day) => minutes + (b.taken[day] ?? 0)),
});

export const freeDays = ({ taken }: Outline) => weekdays.slice(0, 5).filter((_, day) => !taken[day]);

/** The minutes between classes, less those of each day that more classes could still fill. */
export function gapMinutes({ first, last, taken }: Outline, fillable: number[] = []): number {
  let minutes = 0;
  for (let day = 0; day < weekdays.length; day++)
    minutes += Math.max(0, (last[day] ?? 0) - (first[day] ?? 0) - (taken[day] ?? 0) - (fillable[day] ?? 0));
  return minutes;
}

/** What the week's shape costs. With `fillable`, the least that it can cost once it is complete. */
export function costOfShape(outline: Outline, { freeDay, fewGaps }: Wishes, fillable?: number[]): number {
  return (
    (freeDay === 'ANY' && outline.taken.every((minutes, day) => minutes > 0 || day > 4) ? costs.noFreeDay : 0) +
    (fewGaps ? costs.gapMinute * gapMinutes(outline, fillable) : 0)
  );
}
