import type { BrowserContext } from '@playwright/test';

/** Stands in for OIDC's cookie: all windows share it, no script sees it, and it can change without a page knowing. */
export async function cookieSession(context: BrowserContext, userId: string) {
  const session: { userId?: string } = { userId };
  await context.route('**/auth/config', (route) => route.fulfill({ json: { mode: 'oidc' } }));
  await context.route('**/api/v1/**', (route) =>
    route.continue({
      headers: { ...route.request().headers(), ...(session.userId && { 'x-user-id': session.userId }) },
    }),
  );
  return session;
}
