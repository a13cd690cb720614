// When a page may ask for something that nobody clicked for. docs/web.md has what that costs in a rush.

const idleAfterMs = 60_000;
/** A quicker poll follows something that the user has just asked for, so it is never held back. */
const backgroundMs = 5000;
const wakeMs = 2000;
const hushBeforeMs = 10_000;
const hushAfterMs = 30_000;
const crowdMs = 30_000;

let paced = true;
let openings: number[] = [];
let touchedAt = Date.now();
let pauses = 0;
let pausedUntil = 0;
const asleep = new Set<() => void>();

/** Staff are few, and watch pages without touching them. `opensAt` has a student's opening times, by this device's clock. */
export function setPace(isStaff: boolean, opensAt: number[]) {
  [paced, openings] = [!isStaff, opensAt];
}

export const isIdle = () => paced && (document.hidden || Date.now() - touchedAt > idleAfterMs);

/** How long to leave the server alone: around an opening time, or after it said that it is busy. */
export function quietMs(): number {
  if (!paced) return 0;
  const now = Date.now();
  const hushes = openings.filter((at) => now >= at - hushBeforeMs).map((at) => at + hushAfterMs);
  return Math.max(now, pausedUntil, ...hushes) - now;
}

/** A delay that keeps a crowd of pages from coming back together. It doubles with each failure, to two minutes. */
export const crowdDelayMs = (failures = 0) => 1000 + Math.random() * crowdMs * 2 ** Math.min(failures, 2);

/** Whether the server was still busy after a pause, so that trying again at once would only add to its load. */
export const isStillBusy = () => paced && pauses > 1;

export function noteAnswer({ status, headers }: Response) {
  if (![429, 502, 503, 504].includes(status)) pauses = pausedUntil = 0;
  else if (Date.now() >= pausedUntil) {
    const askedMs = (Number(headers.get('Retry-After')) || 0) * 1000;
    pausedUntil = Date.now() + Math.max(askedMs, Math.min(5000 * 2 ** pauses++, 120_000));
  }
}

function touch() {
  touchedAt = Date.now();
  for (const wake of asleep) wake();
  asleep.clear();
}

for (const type of ['pointerdown', 'pointermove', 'keydown', 'wheel', 'focusin', 'input', 'visibilitychange'])
  addEventListener(type, touch, { capture: true, passive: true });
addEventListener('online', () => isIdle() || touch());

const polls = new Map<number, () => void>();
let lastPoll = 0;

function startPoll(poll: () => void, everyMs: number): number {
  let timer: number;
  const after = (ms: number) => (timer = window.setTimeout(tick, ms));
  const wake = () => after(Math.random() * wakeMs);
  // Pages that one event refreshed together drift apart.
  const next = () => after(everyMs * (1 - Math.random() / 5));
  function tick() {
    if (everyMs >= backgroundMs) {
      if (isIdle() || (paced && !navigator.onLine)) return asleep.add(wake);
      if (quietMs()) return after(quietMs() + Math.random() * Math.min(everyMs, crowdMs));
    }
    next(); // First, since a poll may stop its own timer.
    poll();
    return undefined;
  }
  next();
  polls.set(++lastPoll, () => {
    clearTimeout(timer);
    asleep.delete(wake);
  });
  return lastPoll;
}

/** Timers for TanStack Query, whose only intervals are its polls. So every `refetchInterval` keeps this pace. */
export const pacedTimers = {
  setTimeout: (callback: () => void, ms: number) => window.setTimeout(callback, ms),
  clearTimeout: (id?: number) => clearTimeout(id),
  setInterval: startPoll,
  clearInterval(id = 0) {
    polls.get(id)?.();
    polls.delete(id);
  },
};
