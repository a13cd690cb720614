import { queryOptions } from '@tanstack/react-query';
import { api, call } from './client';

// Only Postgres has these, so nothing polls them.

const of = (userId: string) => ({ params: { path: { userId } } });

export const holdsQuery = (userId: string) =>
  queryOptions({
    queryKey: ['holds', userId],
    queryFn: () => call(api.GET('/api/v1/users/{userId}/holds', of(userId))),
  });

export const permitsQuery = (userId: string) =>
  queryOptions({
    queryKey: ['permits', userId],
    queryFn: () => call(api.GET('/api/v1/users/{userId}/permits', of(userId))),
  });

export const completionsQuery = (userId: string) =>
  queryOptions({
    queryKey: ['completions', userId],
    queryFn: () => call(api.GET('/api/v1/users/{userId}/completions', of(userId))),
  });
