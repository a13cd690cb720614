import type { Course, Schemas } from '../api/client';
import { count, dateTime } from '../lib/format';

export const reserveInZone = ({ tag, seats, until }: Schemas['Reserve'], timeZone?: string) =>
  `${count(seats, 'seat')} for ${tag}${until ? `, until ${dateTime(until, timeZone)}` : ''}`;

const reserveInWords = (reserve: Schemas['Reserve']) => reserveInZone(reserve);

/** Who may take a course, as facts for its page. */
export const requirementFacts = ({ prerequisitesText, restrictedTo, consent, reserves }: Course) => ({
  Prerequisites: prerequisitesText,
  'Only for': restrictedTo?.join(' or '),
  Consent: consent ? 'Needs a permit from the instructor' : undefined,
  Reserves: reserves?.map(reserveInWords).join('; '),
});

/** The same in a line, without the reserves, which show beside the seats. */
export const requirementsOf = ({ prerequisitesText, restrictedTo, consent }: Course) =>
  [
    consent && 'Instructor’s consent',
    restrictedTo && `Only for ${restrictedTo.join(' or ')}`,
    prerequisitesText && `Needs ${prerequisitesText}`,
  ]
    .filter(Boolean)
    .join(' · ');
