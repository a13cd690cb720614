import type { components } from './schema';

type Problem = components['schemas']['Problem'];

/** A failed call. Status 0 means that no answer came. */
export class ApiError extends Error {
  readonly status: number;
  /** Absent if the answer came from something other than the API, such as a proxy. */
  readonly problem?: Problem;

  constructor(status: number, body?: unknown) {
    const problem = typeof body === 'object' && body && 'code' in body ? (body as Problem) : undefined;
    super(problem?.error ?? (status ? `The server answered with status ${status}` : 'The server could not be reached'));
    this.status = status;
    this.problem = problem;
  }
}

export const problemOf = (error: unknown) => (error instanceof ApiError ? error.problem : undefined);

export const statusOf = (error: unknown) => (error instanceof ApiError ? error.status : undefined);

/** Whether the same request may yet succeed. */
export const isTransient = (error: unknown) => [0, 429, 502, 503, 504].includes(statusOf(error) ?? -1);

/** Never less than the server asked for, and spread out so that a crowd does not return at once. */
export function retryDelayMs(failures: number, error: unknown): number {
  const backoff = Math.min(500 * 2 ** failures, 8000);
  return Math.max((problemOf(error)?.retryAfter ?? 0) * 1000, backoff) * (1 + Math.random() / 2);
}
