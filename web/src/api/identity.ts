import { ApiError } from './error';

export type AuthMode = 'header' | 'oidc';

const storageKey = 'registrar.user';

// Read once, so that signing in elsewhere can't change who this tab is halfway through a request.
let demoUserId: string | null = null;

export const identityHeaders = (): Record<string, string> => (demoUserId ? { 'X-User-Id': demoUserId } : {});

async function auth<T>(path: string, method = 'GET'): Promise<T> {
  const response = await fetch(`/auth/${path}`, { method }).catch(() => {
    throw new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status);
  return (await response.json()) as T;
}

export async function loadAuthMode(): Promise<AuthMode> {
  const { mode } = await auth<{ mode: AuthMode }>('config');
  demoUserId = mode === 'header' ? localStorage.getItem(storageKey) : null;
  return mode;
}

export function rememberDemoUser(userId: string) {
  localStorage.setItem(storageKey, userId);
}

export function forgetDemoUser() {
  demoUserId = null;
  localStorage.removeItem(storageKey);
}

/** Loads a new page, which leaves nothing of the user in memory. */
export async function signOut(mode: AuthMode) {
  forgetDemoUser();
  location.assign(mode === 'oidc' ? (await auth<{ redirect: string }>('logout', 'POST')).redirect : '/');
}
