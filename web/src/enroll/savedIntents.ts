import type { Schemas } from '../api/client';

export type Checkout = Schemas['CheckoutRequest'] & { termId: string };

/** What a student asked for. */
export interface Wish {
  courseId: string;
  drop?: boolean;
  /** The place that the student saw, and agreed to drop. */
  ifStatus?: 'CONFIRMED' | 'WAITLISTED' | 'OFFERED';
  waitlist?: boolean;
  replaces?: string;
  /** The sections to take along. */
  with?: string[];
  credits?: number;
  /** Only the credits of a seat change. */
  amend?: boolean;
  /** A whole plan. `courseId` is then `checkoutId` of its term. */
  checkout?: Checkout;
}

/** Stands in for a course's id, so that a term has one checkout at a time. */
export const checkoutId = (termId: string) => `plan/${termId}`;

/** A wish with its idempotency key. It is saved before it is sent, and until it is answered. */
export interface Intent {
  userId: string;
  wish: Wish;
  key: string;
  expiresAt: number;
  /** What its courses are called, for a page that takes it up and has not read them. */
  labels?: Record<string, string>;
}

// Well inside the day for which the server knows a key, and short enough that nobody is enrolled by surprise.
const lifetimeMs = 30 * 60_000;

const prefix = 'registrar.intent.';
const slot = (userId: string, courseId: string) => prefix + JSON.stringify([userId, courseId]);

const allSaved = () =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(prefix))
    .map((name) => JSON.parse(localStorage.getItem(name) ?? '{}') as Intent);

/** A user's unanswered intents, from any tab. */
export const savedIntents = (userId: string) =>
  allSaved().filter((intent) => intent.userId === userId && !isExpired(intent));

/** Forgets every intent but the live ones of this user. */
export function keepOnly(userId?: string) {
  allSaved()
    .filter((intent) => intent.userId !== userId || isExpired(intent))
    .forEach(forget);
}

/** The intent that is already saved for this wish, or a new one. */
export function intentFor(userId: string, wish: Wish, labels: Intent['labels']): Intent {
  const intent = savedIntents(userId).find((saved) => JSON.stringify(saved.wish) === JSON.stringify(wish)) ?? {
    userId,
    wish,
    labels,
    // randomUUID is missing on a page served over plain HTTP.
    key: crypto.getRandomValues(new Uint32Array(4)).join('-'),
    expiresAt: Date.now() + lifetimeMs,
  };
  localStorage.setItem(slot(userId, wish.courseId), JSON.stringify(intent));
  return intent;
}

export const isExpired = (intent: Intent) => intent.expiresAt < Date.now();

/** False once any tab has had the answer, withdrawn the intent, or made another for the course. */
export const isSaved = ({ key }: Intent) => allSaved().some((saved) => saved.key === key);

export function forget(intent: Intent) {
  if (isSaved(intent)) localStorage.removeItem(slot(intent.userId, intent.wish.courseId));
}
