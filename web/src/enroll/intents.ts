import { api, call } from '../api/client';
import { isTransient, problemOf, retryDelayMs, statusOf } from '../api/error';
import { queryClient, refresh } from '../api/queryClient';
import { createStore } from '../lib/store';
import { toast } from '../ui/Toasts';
import { forget, type Intent, intentFor, isExpired, savedIntents, type Wish } from './savedIntents';

export interface Refusal {
  code: string;
  /** The server's sentence. The answer to a repeated request has only the code. */
  message?: string;
}

interface Progress {
  wish: Wish;
  phase: 'sending' | 'retrying' | 'refused';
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

export const dismiss = (courseId: string) => report(courseId);

export const isUnderWay = (state?: Progress) => state !== undefined && state.phase !== 'refused';

/** Pursues a wish until it is decided, and says whether it was granted. */
export async function submit(userId: string, wish: Wish): Promise<boolean> {
  return !isUnderWay(progress.get().get(wish.courseId)) && pursue(intentFor(userId, wish));
}

/** Takes up what a reload cut short. */
export function resumeIntents(userId: string) {
  for (const { wish } of savedIntents(userId)) void submit(userId, wish);
}

async function pursue(intent: Intent): Promise<boolean> {
  const { wish } = intent;
  report(wish.courseId, { wish, phase: 'sending' });
  const refusal = await decide(intent);
  forget(intent);
  void refresh('courses');
  if (refusal) {
    report(wish.courseId, { wish, phase: 'refused', refusal });
    void refresh('enrollments', 'me');
    return false;
  }
  // Waiting for the new list keeps the button from offering the course again for a moment.
  await refresh('enrollments');
  report(wish.courseId);
  if (queryClient.getQueryState(['enrollments', intent.userId])?.error) {
    toast(`Your request for ${wish.courseId} is accepted. It will show here shortly.`);
  }
  return true;
}

async function decide(intent: Intent): Promise<Refusal | undefined> {
  for (let failures = 0; !isExpired(intent); failures++) {
    try {
      await send(intent);
      return undefined;
    } catch (error) {
      const problem = problemOf(error);
      if (problem?.original) return problem.original.code === 'ACCEPTED' ? undefined : { code: problem.original.code };
      // After any 5xx the outcome is unknown, and only the same key can find it out.
      if (!isTransient(error) && (statusOf(error) ?? 0) < 500)
        return { code: problem?.code ?? '', message: problem?.error };
      report(intent.wish.courseId, { wish: intent.wish, phase: 'retrying' });
      await new Promise((resolve) => setTimeout(resolve, retryDelayMs(failures, error)));
    }
  }
  return { code: 'NO_ANSWER' };
}

function send({ wish: { drop, ...body }, key }: Intent) {
  const header = { 'Idempotency-Key': key };
  const signal = AbortSignal.timeout(15_000);
  return drop
    ? call(
        api.DELETE('/api/v1/enrollments/{courseId}', { params: { header, path: { courseId: body.courseId } }, signal }),
      )
    : call(api.POST('/api/v1/enrollments', { params: { header }, body, signal }));
}
