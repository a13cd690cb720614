import type { Course, Meeting } from '../api/client';
import { excludes } from '../catalog/sections';
import { minutesOf, weekdays } from '../lib/format';

export interface WeekEntry {
  course: Course;
  kind: 'held' | 'waiting' | 'offered' | 'planned' | 'preview';
  /** The course that is given up for this one, and so is no clash with it. */
  replaces?: string;
}

/** A meeting on one day, in minutes from midnight. */
export interface Block {
  entry: WeekEntry;
  meeting: Meeting;
  day: number;
  /** 1 for the part of a meeting that runs past midnight. */
  daysLate: number;
  start: number;
  end: number;
  /** Blocks that overlap stand side by side, in lanes. */
  lane: number;
  lanes: number;
  clashes: Course[];
}

export function blocksOf(entry: WeekEntry): Block[] {
  return entry.course.meetings.flatMap((meeting) => {
    const [start, end] = [minutesOf(meeting.start), minutesOf(meeting.end)];
    const parts =
      end > start
        ? [{ start, end }]
        : [
            { start, end: 1440 },
            { start: 0, end },
          ];
    return meeting.days
      .flatMap((name) =>
        parts.map((part, daysLate) => {
          const day = (weekdays.indexOf(name) + daysLate) % 7;
          return { entry, meeting, day, daysLate, ...part, lane: 0, lanes: 1, clashes: [] };
        }),
      )
      .filter((block) => block.end > block.start);
  });
}

/** Whether two blocks of one weekday ever fall on the same date. */
export function shareDate(a: Block, b: Block): boolean {
  const dayOf = (date: string, { daysLate }: Block) => Date.parse(date) / 86_400_000 + daysLate;
  const first = Math.max(...[a, b].map((one) => (one.meeting.from ? dayOf(one.meeting.from, one) : -Infinity)));
  const last = Math.min(...[a, b].map((one) => (one.meeting.until ? dayOf(one.meeting.until, one) : Infinity)));
  if (last - first >= 6) return true;
  // Day 0 was a Thursday.
  return first + ((a.day - ((first + 3) % 7) + 7) % 7) <= last;
}

const eitherOr = (a: WeekEntry, b: WeekEntry) =>
  a.replaces === b.course.courseId ||
  b.replaces === a.course.courseId ||
  ((a.kind !== 'held' || b.kind !== 'held') && excludes(a.course, b.course));

function arrange(blocks: Block[]): Block[] {
  let cluster: Block[] = [];
  for (const block of blocks.sort((a, b) => a.start - b.start)) {
    const running = cluster.filter((other) => other.end > block.start);
    if (running.length === 0) cluster = [];
    while (running.some((other) => other.lane === block.lane)) block.lane++;
    for (const other of running) {
      if (other.entry === block.entry || eitherOr(other.entry, block.entry) || !shareDate(other, block)) continue;
      other.clashes.push(block.entry.course);
      block.clashes.push(other.entry.course);
    }
    cluster.push(block);
    const lanes = Math.max(...cluster.map((other) => other.lane)) + 1;
    for (const other of cluster) other.lanes = lanes;
  }
  return blocks;
}

export const hoursOf = (blocks: Block[]) => ({
  first: Math.min(9, ...blocks.map(({ start }) => Math.floor(start / 60))),
  last: Math.max(16, ...blocks.map(({ end }) => Math.ceil(end / 60))),
});

/** Lays meetings out by day. The weekend appears only if it has any. */
export function layOut(entries: WeekEntry[]) {
  const blocks = entries.flatMap(blocksOf);
  return weekdays
    .map((name, day) => ({ name, blocks: arrange(blocks.filter((block) => block.day === day)) }))
    .filter((day, i) => i < 5 || day.blocks.length > 0);
}
