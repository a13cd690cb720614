import type { Course } from '../../api/client';
import { count } from '../../lib/format';
import { dateTimeIn } from '../ui/time';

export const reservesInWords = ({ reserves }: Course, timeZone: string) =>
  reserves
    ?.map(
      ({ tag, seats, until }) =>
        `${count(seats, 'seat')} for ${tag}${until ? `, until ${dateTimeIn(timeZone, until)}` : ''}`,
    )
    .join('; ');
