/** What a student asked for. */
export interface Wish {
  courseId: string;
  drop?: boolean;
  waitlist?: boolean;
  replaces?: string;
}

/** A wish with its idempotency key. It is saved before it is sent, and until it is answered. */
export interface Intent {
  userId: string;
  wish: Wish;
  key: string;
  expiresAt: number;
}

// Well inside the day for which the server knows a key, and short enough that nobody is enrolled by surprise.
const lifetimeMs = 30 * 60_000;

const prefix = 'registrar.intent.';
const slot = (userId: string, courseId: string) => prefix + JSON.stringify([userId, courseId]);

/** A user's unanswered intents, from any tab. */
export function savedIntents(userId: string): Intent[] {
  const all = Object.keys(localStorage)
    .filter((name) => name.startsWith(prefix))
    .map((name) => JSON.parse(localStorage.getItem(name) ?? '{}') as Intent);
  all.filter(isExpired).forEach(forget);
  return all.filter((intent) => intent.userId === userId && !isExpired(intent));
}

/** The intent that is already saved for this wish, or a new one. */
export function intentFor(userId: string, wish: Wish): Intent {
  const intent = savedIntents(userId).find((saved) => JSON.stringify(saved.wish) === JSON.stringify(wish)) ?? {
    userId,
    wish,
    // randomUUID is missing on a page served over plain HTTP.
    key: crypto.getRandomValues(new Uint32Array(4)).join('-'),
    expiresAt: Date.now() + lifetimeMs,
  };
  localStorage.setItem(slot(userId, wish.courseId), JSON.stringify(intent));
  return intent;
}

export const isExpired = (intent: Intent) => intent.expiresAt < Date.now();

export function forget({ userId, wish }: Intent) {
  localStorage.removeItem(slot(userId, wish.courseId));
}
