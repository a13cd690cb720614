import type { Course } from '../api/client';
import { labelOf } from '../catalog/sections';
import { count, hour, words } from '../lib/format';
import type { Tone } from '../ui/Notice';
import { earlyClasses, freeDays, gapMinutes, isFull, isReserved, outlineOf, type Wishes } from './cost';

export const listed = (names: string[]) => new Intl.ListFormat('en').format(names);

const span = (minutes: number) =>
  [minutes >= 60 && `${Math.floor(minutes / 60)} h`, minutes % 60 && `${minutes % 60} min`].filter(Boolean).join(' ');

/** What is good and bad about adding these courses to the held ones. A wish that is not met is a warning. */
export function remarksOn(added: Course[], held: Course[], { from, freeDay, fewGaps }: Wishes) {
  const remarks: { tone: Tone; text: string }[] = [];
  const say = (tone: Tone, text: string) => remarks.push({ tone, text });
  const name = (tone: Tone, what: string, test: (course: Course) => unknown) => {
    if (added.some(test)) say(tone, `${what}: ${listed(added.filter(test).map(labelOf))}`);
  };
  name('bad', 'Full', isFull);
  name('warn', 'Only reserved seats', isReserved);
  if (remarks.length === 0) say('good', 'Every section has seats');
  name('warn', 'Needs consent', ({ consent }) => consent);
  name('warn', 'No time yet', ({ meetings }) => meetings.length === 0);

  const week = [...held, ...added];
  if (from) {
    const [early, time] = [earlyClasses(week, from), hour(parseInt(from))];
    say(
      early ? 'warn' : 'good',
      early ? `${count(early, 'class', 'classes')} a week before ${time}` : `Nothing before ${time}`,
    );
  }
  const outline = outlineOf(week);
  const free = freeDays(outline);
  if (free.length > 0) say('good', `${listed(free.map(words))} free`);
  if (freeDay === 'ANY' && free.length === 0) say('warn', 'No free day');
  else if (freeDay && freeDay !== 'ANY' && !free.includes(freeDay)) say('warn', `${words(freeDay)} is not free`);
  const gaps = gapMinutes(outline);
  if (gaps === 0) say('good', 'No gaps');
  else say(fewGaps && gaps > 180 ? 'warn' : 'info', `${span(gaps)} of gaps a week`);
  return remarks;
}
