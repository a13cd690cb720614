import createClient from 'openapi-fetch';
import { ApiError } from './error';
import { identityHeaders } from './identity';
import type { components, paths } from './schema';

export type Schemas = components['schemas'];
export type Course = Schemas['Course'];
export type Enrollment = Schemas['StudentEnrollment'];
export type Meeting = Schemas['Meeting'];

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    for (const [name, value] of Object.entries(identityHeaders())) {
      if (!request.headers.has(name)) request.headers.set(name, value);
    }
  },
});

/** Returns a call's body, or throws an ApiError. */
export async function call<T>(pending: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await pending.catch(() => {
    throw new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status, error);
  return data as T;
}
