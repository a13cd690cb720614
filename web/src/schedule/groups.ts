import { linked, offeredWith, titleOf } from '../catalog/sections';
import { type Entry, placeOf } from './week';

/** The sections that a student thinks of as one course. The first is the one with the credits. */
export type Group = [Entry, ...Entry[]];

// An offer runs out, so it leads.
const order = { OFFERED: 0, CONFIRMED: 1, WAITLISTED: 2 };

const rank = ({ enrollment }: Entry) => order[placeOf(enrollment)];

const belong = (a: Entry, b: Entry) =>
  a.course &&
  b.course &&
  rank(a) === rank(b) &&
  (linked(a.course, b.course) || (offeredWith(a.course, b.course) && titleOf(a.course) === titleOf(b.course)));

const sortKey = ([{ course, enrollment }]: Group) => course?.code ?? enrollment.courseId;

/** Puts each lecture with its lab: offers first, then seats, then waits. */
export function groupsOf(entries: Entry[]): Group[] {
  const groups: Group[] = [];
  for (const entry of entries.toSorted((a, b) => b.enrollment.credits - a.enrollment.credits)) {
    const group = groups.find((members) => members.some((member) => belong(member, entry)));
    if (group) group.push(entry);
    else groups.push([entry]);
  }
  return groups.sort(
    (a, b) => rank(a[0]) - rank(b[0]) || sortKey(a).localeCompare(sortKey(b), undefined, { numeric: true }),
  );
}
