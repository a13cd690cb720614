import type { Hold, Permit, Schemas } from '../api/client';

export type Waiver = Permit['waives'][number];

export const waivers: Record<Waiver, string> = {
  PREREQUISITE: 'Prerequisites',
  RESTRICTION: 'Restriction',
  CONSENT: 'Consent',
  RESERVE: 'Reserved seats',
  TIME_CONFLICT: 'Time clashes',
  CREDIT_LIMIT: 'Credit limit',
  CAPACITY: 'Capacity',
};

export const waiversOf = ({ waives }: Permit) => waives.map((rule) => waivers[rule]).join(', ');

/** A standing's hold has no office of its own. */
export const sourceOf = ({ source }: Hold) => (source === 'standing' ? 'the registrar’s office' : source);

export const gradeOf = ({ grade, inProgress }: Schemas['Completion']) => (inProgress ? 'In progress' : grade);
