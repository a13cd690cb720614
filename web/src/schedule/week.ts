import type { Course, Enrollment, Meeting } from '../api/client';
import { labelOf } from '../catalog/sections';
import { minutesOf, weekdays } from '../lib/format';

/** An enrollment with its course, which is absent if it was removed or did not load. */
export interface Entry {
  enrollment: Enrollment;
  course?: Course;
}

export const labelOfEntry = ({ enrollment, course }: Entry) => labelOf(course ?? enrollment);

/** The status that an enrollment has, or will have: one that is still processing shows it by its other fields. */
export function placeOf({ status, position, offerExpiresAt }: Enrollment) {
  if (offerExpiresAt) return 'OFFERED';
  return status === 'WAITLISTED' || position ? 'WAITLISTED' : 'CONFIRMED';
}

/** An offered seat is not the student's until they accept it. */
export const isWaiting = (enrollment: Enrollment) => placeOf(enrollment) !== 'CONFIRMED';

/** What follows the name of a course that is not the student's yet. */
export const waitNote = (enrollment: Enrollment) =>
  ({ CONFIRMED: '', WAITLISTED: ' (waitlist)', OFFERED: ' (offered)' })[placeOf(enrollment)];

export interface Block {
  enrollment: Enrollment;
  label: string;
  meeting: Meeting;
  colour: number;
  start: number;
  end: number;
  /** Blocks that overlap stand side by side, in lanes. */
  lane: number;
  lanes: number;
}

function assignLanes(blocks: Block[]): Block[] {
  let cluster: Block[] = [];
  for (const block of blocks.sort((a, b) => a.start - b.start)) {
    const running = cluster.filter((other) => other.end > block.start);
    if (running.length === 0) cluster = [];
    while (running.some((other) => other.lane === block.lane)) block.lane++;
    cluster.push(block);
    const lanes = Math.max(...cluster.map((other) => other.lane)) + 1;
    for (const other of cluster) other.lanes = lanes;
  }
  return blocks;
}

/** Lays meetings out by day. The weekend appears only if it has any. */
export function layOut(entries: Entry[]) {
  const days = weekdays
    .map((day) => ({
      day,
      blocks: assignLanes(
        entries.flatMap(({ enrollment, course }, i) =>
          (course?.meetings ?? [])
            .filter((meeting) => meeting.days.includes(day))
            .map((meeting) => ({
              enrollment,
              label: labelOf(course ?? enrollment),
              meeting,
              colour: i % 6,
              start: minutesOf(meeting.start),
              // One that runs past midnight is drawn until then.
              end: minutesOf(meeting.end > meeting.start ? meeting.end : '24:00'),
              lane: 0,
              lanes: 1,
            })),
        ),
      ),
    }))
    .filter(({ blocks }, i) => i < 5 || blocks.length > 0);
  const all = days.flatMap(({ blocks }) => blocks);
  return {
    days,
    empty: all.length === 0,
    firstHour: Math.min(9, ...all.map(({ start }) => Math.floor(start / 60))),
    lastHour: Math.max(15, ...all.map(({ end }) => Math.ceil(end / 60))),
  };
}
