import type { Meeting } from '../api/client';

export const weekdays = ['MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT', 'SUN'] as const;

export const number = (n: number) => n.toLocaleString();

export const count = (n: number, one: string, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

export const creditRange = ({ credits, creditsMax }: { credits: number; creditsMax?: number }) =>
  creditsMax ? `${number(credits)}–${number(creditsMax)}` : number(credits);

/** Turns CREATE_COURSE into "Create course". */
export const words = (code: string) => code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll('_', ' ');

export const dateTimeParts: Intl.DateTimeFormatOptions = {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
};

// A format is slow to make, and a table asks for hundreds of instants.
const dateTimeFormats = new Map<string, Intl.DateTimeFormat>();

function formatIn(parts: Intl.DateTimeFormatOptions, timeZone?: string) {
  try {
    return new Intl.DateTimeFormat(undefined, { ...parts, timeZone });
  } catch {
    // The server may know a zone that this browser does not.
    return new Intl.DateTimeFormat(undefined, parts);
  }
}

/** An instant in a term's zone, or else the device's. Either way the zone is named. */
export function dateTime(instant: string, timeZone?: string, precision?: 'seconds'): string {
  const key = [timeZone, precision].join();
  const format = dateTimeFormats.get(key) ?? formatIn({ ...dateTimeParts, second: precision && '2-digit' }, timeZone);
  dateTimeFormats.set(key, format);
  return format.format(new Date(instant));
}

export const date = (day: string) =>
  new Date(day).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

export const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

// Meetings are in the campus's time, so they are shown as written, whatever the reader's zone.
const clockFormat = new Intl.DateTimeFormat(undefined, { hour: 'numeric', minute: '2-digit', timeZone: 'UTC' });

export const hour = (h: number) =>
  new Date(h * 3_600_000).toLocaleTimeString(undefined, { hour: 'numeric', timeZone: 'UTC' });

export function hours({ start, end }: Meeting): string {
  const [from, to] = [minutesOf(start) * 60_000, minutesOf(end) * 60_000];
  // A range that ends at 24:00 would be written with its dates.
  if (end === '24:00') return `${clockFormat.format(from)} – midnight`;
  return to < from ? `${clockFormat.format(from)} – ${clockFormat.format(to)}` : clockFormat.formatRange(from, to);
}

export const days = (meeting: Meeting) => meeting.days.map(words).join(' ');

/** Writes the time left as "2d 03:04:05". */
export function countdown(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const wholeDays = Math.floor(seconds / 86_400);
  return (wholeDays ? `${wholeDays}d ` : '') + new Date(seconds * 1000).toISOString().slice(11, 19);
}
