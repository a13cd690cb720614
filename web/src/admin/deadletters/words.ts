import type { Schemas } from '../../api/client';

export type Letter = Schemas['DeadLetter'];

/** What each kind of record is called, and what becomes of it in a purge. */
export const kinds = {
  enrollment: ['Enrollment', 'The student does not get the seat, and it is freed.'],
  wait: ['Place on a waitlist', 'The student does not join the waitlist.'],
  offer: ['Offer of a seat', 'The seat is not offered.'],
  drop: ['Drop', 'The drop is undone: the student stays in, and no seat is freed.'],
  swap: ['Swap', 'The student keeps the old seat, and the new one is freed.'],
  other: ['Other record', 'It holds no seat, and is discarded.'],
} as const;

const byStatus: Record<string, keyof typeof kinds> = {
  CONFIRMED: 'enrollment',
  WAITLISTED: 'wait',
  OFFERED: 'offer',
  CANCELLED: 'drop',
};

/** A parked record may be anything at all, so its fields are checked. */
export function readLetter({ originalPayload, error }: Letter) {
  const { userId, courseId, status, replaces, stamp } = (originalPayload ?? {}) as Record<string, unknown>;
  const pair = typeof userId === 'string' && typeof courseId === 'string' ? { userId, courseId } : undefined;
  const isChange = pair !== undefined && stamp !== undefined && error.code !== 'UNKNOWN_VERSION';
  const moved = isChange ? Object.entries(byStatus).find(([name]) => name === status)?.[1] : undefined;
  const kind: keyof typeof kinds = moved === 'enrollment' && replaces ? 'swap' : (moved ?? 'other');
  return { pair, kind };
}

export function nameOf(letter: Letter) {
  const { pair, kind } = readLetter(letter);
  return `#${letter.id} · ${kinds[kind][0]}${pair ? `: ${pair.userId} in ${pair.courseId}` : ''}`;
}
