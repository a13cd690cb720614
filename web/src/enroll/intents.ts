import { api, call } from '../api/client';
import { isTransient, problemOf, retryDelayMs, statusOf } from '../api/error';
import { queryClient, refresh } from '../api/queryClient';
import { createStore } from '../lib/store';
import { type ItemOutcome, recordCheckout } from '../plan/outcome';
import { shownUser } from '../session/session';
import { toast } from '../ui/Toasts';
import { describe, explain } from './advice';
import { labelOfId, rememberLabels } from './labels';
import { forget, type Intent, intentFor, isExpired, isSaved, keepOnly, savedIntents, type Wish } from './savedIntents';

export interface Refusal {
  code: string;
  /** The server's sentence. The answer to a repeated request has only the code. */
  message?: string;
}

interface Progress {
  wish: Wish;
  phase: 'sending' | 'slow' | 'retrying' | 'refused';
  refusal?: Refusal;
}

// By course id. It is outside React, so that a request goes on when the student changes page.
const progress = createStore<ReadonlyMap<string, Progress>>(new Map());

function report(courseId: string, state?: Progress) {
  progress.update((old) => {
    const next = new Map(old);
    if (state) next.set(courseId, state);
    else next.delete(courseId);
    return next;
  });
}

export const useAllProgress = progress.useValue;

export const useProgress = (courseId: string) => useAllProgress().get(courseId);

/** Given a refusal, it leaves any later request for the course alone. */
export function dismiss(courseId: string, refusal?: Refusal) {
  if (!refusal || progress.get().get(courseId)?.refusal === refusal) report(courseId);
}

export const isUnderWay = (state?: Progress) => state !== undefined && state.phase !== 'refused';

// The intents that this tab is pursuing, each with the way to stop it.
const pursuits = new Map<Intent, AbortController>();

/** Stops whatever is no longer saved. */
function stopForgotten() {
  for (const [intent, pursuit] of pursuits) {
    if (isSaved(intent)) continue;
    pursuit.abort();
    pursuits.delete(intent);
    report(intent.wish.courseId);
    void refresh('enrollments');
  }
}

addEventListener('storage', stopForgotten);

/** Pursues a wish until it is decided, and says whether it was granted. */
export async function submit(userId: string, wish: Wish, phase: 'sending' | 'slow' = 'sending'): Promise<boolean> {
  if (isUnderWay(progress.get().get(wish.courseId))) return false;
  report(wish.courseId, { wish, phase });
  const ids = wish.checkout ? [] : [wish.courseId, wish.replaces ?? [], wish.with ?? []].flat();
  return pursue(intentFor(userId, wish, Object.fromEntries(ids.map((id) => [id, labelOfId(id)]))));
}

export function withdraw(wish: Wish) {
  [...pursuits.keys()].filter((intent) => intent.wish.courseId === wish.courseId).forEach(forget);
  stopForgotten();
  toast(`The request to ${describe(wish)} is withdrawn. If the server had it already, it stands: check My courses.`);
}

/** Takes up what a reload cut short for this user, and ends everyone else's intents. */
export function keepIntentsOf(userId?: string) {
  keepOnly(userId);
  stopForgotten();
  progress.update((old) => new Map([...old].filter(([, state]) => isUnderWay(state))));
  if (!userId) return;
  for (const { wish, labels } of savedIntents(userId)) {
    rememberLabels(labels);
    void submit(userId, wish, 'slow');
  }
}

const slowMs = 3000;

async function pursue(intent: Intent): Promise<boolean> {
  const { wish } = intent;
  const phase = () => progress.get().get(wish.courseId)?.phase;
  const pursuit = new AbortController();
  pursuits.set(intent, pursuit);
  const slow = setTimeout(() => {
    if (pursuits.has(intent) && phase() === 'sending') report(wish.courseId, { wish, phase: 'slow' });
  }, slowMs);
  const { refusal, items } = await decide(intent, pursuit.signal);
  clearTimeout(slow);
  if (!pursuits.delete(intent)) return false;
  if (wish.checkout && shownUser() === intent.userId) recordCheckout(intent.userId, wish.checkout, { refusal, items });
  forget(intent);
  // What one person asked is not shown to the next.
  if (shownUser() !== intent.userId) {
    report(wish.courseId);
    return false;
  }
  // The student may be on another page by now, and a row that is given up can't say what became of it.
  if (phase() !== 'sending' || (!refusal && (wish.drop || wish.amend || wish.replaces))) {
    const ending = refusal ? `failed. ${explain(refusal)[0]}` : 'went through';
    toast(`Your request to ${describe(wish)} ${items ? 'is answered. Plan has the result' : ending}.`);
  }
  void refresh('courses');
  if (refusal) {
    report(wish.courseId, wish.checkout ? undefined : { wish, phase: 'refused', refusal });
    void refresh('enrollments', 'me');
    // One that the screen relied on may have been revoked, or have expired.
    if (queryClient.getQueryData<unknown[]>(['permits', intent.userId])?.length) void refresh('permits');
    return false;
  }
  // Waiting for the new list keeps the button from offering the course again for a moment.
  report(wish.courseId, { wish, phase: 'sending' });
  await refresh('enrollments');
  report(wish.courseId);
  if (queryClient.getQueryState(['enrollments', intent.userId])?.error) {
    toast(`Your request to ${describe(wish)} is accepted. It will show here shortly.`);
  }
  return true;
}

interface Decision {
  refusal?: Refusal;
  /** What became of each item of a checkout. */
  items?: ItemOutcome[];
}

async function decide(intent: Intent, stopped: AbortSignal): Promise<Decision> {
  const isWanted = () => isSaved(intent) && !isExpired(intent) && shownUser() === intent.userId;
  for (let failures = 0; isWanted(); failures++) {
    try {
      const answer = await send(intent, stopped);
      return 'items' in answer ? { items: answer.items } : {};
    } catch (error) {
      if (stopped.aborted) break;
      const problem = problemOf(error);
      if (problem?.original) {
        const { code, items } = problem.original;
        return { refusal: code === 'ACCEPTED' ? undefined : { code }, items };
      }
      // After any 5xx the outcome is unknown, and only the same key can find it out.
      if (!isTransient(error) && (statusOf(error) ?? 0) < 500)
        return { refusal: { code: problem?.code ?? '', message: problem?.error }, items: problem?.items };
      report(intent.wish.courseId, { wish: intent.wish, phase: 'retrying' });
      await new Promise((resolve) => setTimeout(resolve, retryDelayMs(failures, error)));
    }
  }
  return { refusal: { code: 'NO_ANSWER' } };
}

function send({ wish: { drop, ifStatus, amend, checkout, ...body }, key }: Intent, stopped: AbortSignal) {
  const header = { 'Idempotency-Key': key };
  const signal = firstOf(stopped, AbortSignal.timeout(15_000));
  if (checkout) return call(api.POST('/api/v1/checkouts', { params: { header }, body: checkout, signal }));
  const path = { courseId: body.courseId };
  if (amend) {
    const change = { credits: body.credits ?? 0 };
    return call(api.PATCH('/api/v1/enrollments/{courseId}', { params: { header, path }, body: change, signal }));
  }
  if (!drop) return call(api.POST('/api/v1/enrollments', { params: { header }, body, signal }));
  const params = { header, path, query: { ifStatus } };
  return call(api.DELETE('/api/v1/enrollments/{courseId}', { params, signal }));
}

// AbortSignal.any is missing before Safari 17.4.
function firstOf(...signals: AbortSignal[]): AbortSignal {
  const first = new AbortController();
  for (const signal of signals) signal.addEventListener('abort', () => first.abort());
  return first.signal;
}
