import { ApiError } from './error';

export type AuthMode = 'header' | 'oidc';

const storageKey = 'registrar.user';

let mode: AuthMode | undefined;

/** Who last signed in, in any window. The demo sign-in has nothing else; with OIDC it only echoes the cookie. */
export const storedUser = () => localStorage.getItem(storageKey) ?? undefined;

export function storeUser(userId?: string) {
  if (userId) localStorage.setItem(storageKey, userId);
  else localStorage.removeItem(storageKey);
}

/** Listens for a sign-in or a sign-out in another window. */
export function onUserStored(listener: () => void) {
  addEventListener('storage', ({ key }) => {
    if (key === storageKey || key === null) listener();
  });
}

export function identityHeaders(): Record<string, string> {
  const userId = mode === 'header' && storedUser();
  return userId ? { 'X-User-Id': userId } : {};
}

async function auth<T>(path: string, method = 'GET'): Promise<T> {
  const response = await fetch(`/auth/${path}`, { method }).catch(() => {
    throw new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status);
  return (await response.json()) as T;
}

export const loadAuthMode = async () => (mode ??= (await auth<{ mode: AuthMode }>('config')).mode);

/** Leaves nothing of the user in the browser: it clears the storage, and loads a new page. */
export async function signOut() {
  const next = mode === 'oidc' ? (await auth<{ redirect: string }>('logout', 'POST')).redirect : '/';
  localStorage.clear();
  sessionStorage.clear();
  location.assign(next);
}
