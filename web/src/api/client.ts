import createClient from 'openapi-fetch';
import { ApiError } from './error';
import { identityHeaders } from './identity';
import type { components, paths } from './schema';

export type Schemas = components['schemas'];
export type Course = Schemas['Course'];
export type Enrollment = Schemas['StudentEnrollment'];
export type Hold = Schemas['Hold'];
export type Permit = Schemas['Permit'];
export type Meeting = Schemas['Meeting'];

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    for (const [name, value] of Object.entries(identityHeaders())) {
      if (!request.headers.has(name)) request.headers.set(name, value);
    }
  },
});

export interface Answer<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

/** Returns a call's body, or throws an ApiError. */
export async function call<T>(pending: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await pending.catch((cause: unknown) => {
    throw cause instanceof ApiError ? cause : new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status, error);
  return data as T;
}

/** Like call, for a row that is about to be edited. */
export async function callTagged<T>(pending: Promise<Answer<T>>) {
  return { row: await call(pending), etag: (await pending).response.headers.get('ETag') ?? '' };
}
