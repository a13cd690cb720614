import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { api, call, type Schemas } from '../api/client';
import { statusOf } from '../api/error';
import { type AuthMode, forgetDemoUser, identityHeaders, loadAuthMode } from '../api/identity';

export type Me = Schemas['Profile'] & { /** The server's clock minus this device's. */ clockOffsetMs: number };

export interface Session {
  mode: AuthMode;
  me: Me | null;
}

export const SessionContext = createContext<Session>({ mode: 'header', me: null });

export const useSession = () => use(SessionContext);

let mode: AuthMode | undefined;

async function loadSession(): Promise<Session> {
  mode ??= await loadAuthMode();
  if (mode === 'header' && !identityHeaders()['X-User-Id']) return { mode, me: null };
  try {
    const profile = await call(api.GET('/api/v1/me'));
    // The answer's time on the wire makes a countdown end late, never early.
    return { mode, me: { ...profile, clockOffsetMs: Date.parse(profile.serverTime) - Date.now() } };
  } catch (error) {
    if (statusOf(error) !== 401) throw error;
    forgetDemoUser();
    return { mode, me: null };
  }
}

export const useSessionQuery = () => useQuery({ queryKey: ['me'], queryFn: loadSession, refetchInterval: 60_000 });
