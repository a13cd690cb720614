import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { api, call, type Schemas } from '../api/client';
import { ApiError, statusOf } from '../api/error';
import { type AuthMode, loadAuthMode, onUserStored, storedUser, storeUser } from '../api/identity';
import { setPace } from '../api/pace';
import { queryClient, refresh } from '../api/queryClient';

export type Me = Schemas['Profile'] & { /** The server's clock minus this device's. */ clockOffsetMs: number };

interface Session {
  mode: AuthMode;
  me: Me | null;
}

export const SessionContext = createContext<Session>({ mode: 'header', me: null });

export const useSession = () => use(SessionContext);

async function loadMe(signal?: AbortSignal): Promise<Me | null> {
  try {
    const profile = await call(api.GET('/api/v1/me', { signal }));
    // The answer's time on the wire makes a countdown end late, never early.
    return { ...profile, clockOffsetMs: Date.parse(profile.serverTime) - Date.now() };
  } catch (error) {
    if (statusOf(error) !== 401) throw error;
    return null;
  }
}

async function loadSession(signal?: AbortSignal): Promise<Session> {
  const mode = await loadAuthMode();
  const before = storedUser();
  const me = mode === 'header' && !before ? null : await loadMe(signal);
  // Another window signed in or out meanwhile, so the answer may be about the last person.
  if (storedUser() !== before) return loadSession(signal);
  storeUser(me?.userId);
  const openings = me?.terms.flatMap(({ opensAt }) => (opensAt ? Date.parse(opensAt) - me.clockOffsetMs : []));
  setPace(me !== null && me.role !== 'STUDENT', openings ?? []);
  return { mode, me };
}

export const useSessionQuery = () =>
  useQuery({ queryKey: ['me'], queryFn: () => loadSession(), refetchInterval: 60_000 });

/** The user whose pages this window shows. */
export const shownUser = () => queryClient.getQueryData<Session>(['me'])?.me?.userId;

const signedOut = () => new ApiError(401, { code: 'UNAUTHENTICATED', error: 'You are no longer signed in' });

const confirmMs = 1500;

async function reloadSession() {
  // If /me can't say, what the windows last stored must do.
  const session = await loadSession(AbortSignal.timeout(confirmMs)).catch(() => undefined);
  if (session) queryClient.setQueryData(['me'], session);
}

/** Throws unless this user is still signed in. */
export async function confirmUser(userId?: string) {
  await reloadSession();
  if (storedUser() !== userId) throw signedOut();
}

// A cookie is shared by all windows, and changes without a word. So each write says whom it is for.
api.use({
  async onRequest({ request }) {
    if (request.method === 'GET') return;
    const userId = shownUser();
    if (storedUser() !== userId) {
      await reloadSession();
      throw signedOut();
    }
    if (userId) request.headers.set('X-Expected-User', encodeURIComponent(userId));
  },
  async onResponse({ request, response }) {
    if (request.method !== 'GET' && response.status === 401) await reloadSession();
  },
});

onUserStored(() => void refresh('me'));
