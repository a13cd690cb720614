import { test as base, expect } from '@playwright/test';
import { claimId } from './ids';
import { Office } from './office';
import { type Server, startServer } from './server';

interface PerTest {
  /** Opens a page as a user of the demo sign-in, or signed out. */
  visit: (userId: string | null, path: string) => Promise<void>;
  /** Fails any test in which a page throws, breaks its policy, runs an alert, calls another host or takes another test's id. */
  watchdog: undefined;
}

/** Specs share one server. One that needs other settings overrides `server` with its own startServer. */
export const test = base.extend<PerTest, { server: Server; office: Office }>({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  office: [({ server }, use) => use(new Office(server.url)), { scope: 'worker' }],
  baseURL: ({ server }, use) => use(server.url),
  visit: ({ page }, use) =>
    use(async (userId, path) => {
      await page.goto('/healthz');
      await page.evaluate((id) => (id ? localStorage.setItem('registrar.user', id) : localStorage.clear()), userId);
      await page.goto(path);
    }),
  watchdog: [
    async ({ page }, use) => {
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) faults.push(message.text());
      });
      page.on('dialog', (dialog) => {
        faults.push(`A script opened a dialog: ${dialog.message()}`);
        void dialog.dismiss();
      });
      page.on('request', (request) => {
        const { hostname, pathname } = new URL(request.url());
        if (!['127.0.0.1', ''].includes(hostname)) faults.push(request.url());
        claimId(request.method(), pathname.replace('/api/v1', ''), request.postData());
      });
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
