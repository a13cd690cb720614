import { dateTimeParts } from '../../lib/format';

export const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function isZone(timeZone: string) {
  try {
    return Boolean(new Intl.DateTimeFormat(undefined, { timeZone }));
  } catch {
    return false;
  }
}

export const toTheSecond = (timeZone: string, instant: string) =>
  new Date(instant).toLocaleString(undefined, { ...dateTimeParts, second: '2-digit', timeZone });

export const dateTimeIn = (timeZone: string, instant: string) =>
  new Date(instant).toLocaleString(undefined, { ...dateTimeParts, timeZone });

/** What a zone's clocks show at an instant, as a datetime-local input has it. Swedish writes dates in that order. */
export const clockIn = (timeZone: string, instant: string | number) =>
  new Date(instant).toLocaleString('sv', { timeZone }).replace(' ', 'T').slice(0, 16);

const dayMs = 86_400_000;

/** When a zone's clocks first show a time. There is no such instant if they skip it. */
export function instantIn(timeZone: string, clock: string) {
  const asUtc = (time: string) => Date.parse(`${time}Z`);
  const wanted = asUtc(clock);
  // The zone's offset is that of the day before, or else of the day after.
  const found = [wanted - dayMs, wanted + dayMs]
    .map((near) => wanted - (asUtc(clockIn(timeZone, near)) - near))
    .find((instant) => clockIn(timeZone, instant) === clock);
  return found === undefined ? undefined : new Date(found).toISOString();
}
