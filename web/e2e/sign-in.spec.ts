import { test as base, expect, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { parseEnv } from 'node:util';
import { freePort, startServer } from './support/server';

/** Runs tests/oidctest's provider, and returns the settings that turn sign-in on for a web app at publicUrl. */
async function startProvider(publicUrl: string) {
  // With -race, it is built from what the Go tests left in the cache.
  const child = spawn('go', ['run', '-race', './tests/oidctest/provider', publicUrl], {
    cwd: resolve(import.meta.dirname, '../..'),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.stdin.end();
    await exited;
  };
  for await (const line of createInterface(child.stdout))
    return { settings: { ...parseEnv(line.replaceAll(' ', '\n')) } as Record<string, string>, stop };
  throw new Error('The provider did not start');
}

const test = base.extend<object, { publicUrl: string }>({
  publicUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const port = await freePort();
      // The provider is on 127.0.0.1, so this name makes it another site, as it is on a campus.
      const url = `http://localhost:${port}`;
      const provider = await startProvider(url);
      const server = await startServer(provider.settings, port);
      await use(url);
      await Promise.all([server.stop(), provider.stop()]);
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  baseURL: ({ publicUrl }, use) => use(publicUrl),
});

test('a student signs in at the provider, enrolls and signs out', async ({ page, context, publicUrl }) => {
  const signIn = page.getByRole('link', { name: 'Sign in', exact: true });
  await page.goto('/?q=intro');
  await signIn.click();
  await page.getByLabel('User id').fill('STU-00001');
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page).toHaveURL('/?q=intro');
  await expect(page.getByRole('banner')).toContainText('STU-00001');
  expect(await page.evaluate(() => document.cookie)).toBe('');

  await page
    .getByRole('button', { name: /^Enroll:/ })
    .first()
    .click();
  await expect(page.getByText('Confirmed')).toBeVisible();

  // A page on another port is of the same site, so the browser sends the cookie, and the server must refuse.
  const other = await context.newPage();
  const elsewhere = `http://localhost:${await freePort()}/`;
  const form = `<form method="post" action="${publicUrl}/api/v1/enrollments"><button>Send</button></form>`;
  await other.route(elsewhere, (route) => route.fulfill({ contentType: 'text/html', body: form }));
  await other.goto(elsewhere);
  await other.getByRole('button').click();
  await expect(other.getByText('A page of another origin may not act')).toBeVisible();
  await other.close();

  const atProvider = page.waitForRequest(/\/end_session\?/);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await atProvider;
  await expect(signIn).toBeVisible();
  await expect(page).toHaveURL('/');
  expect(await context.cookies()).toEqual([]);
});

test('a student plans and registers under single sign-on, and another’s sign-in is noticed', async ({
  page,
  context,
}) => {
  const signIn = async (window: Page, userId: string, path: string) => {
    await context.clearCookies();
    await window.goto(path);
    await window.getByRole('banner').getByRole('link', { name: 'Sign in' }).click();
    await window.getByLabel('User id').fill(userId);
    await window.getByRole('button', { name: 'Continue' }).click();
    await expect(window.getByRole('banner')).toContainText(userId);
  };
  const send = async (method: string, path: string, body: object) => {
    const init = { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
    expect(
      await page.evaluate(async ([url, init]) => (await fetch(url, init)).ok, [`/api/v1${path}`, init] as const),
    ).toBe(true);
  };
  await signIn(page, 'ADMIN-001', '/');
  await send('PUT', '/admin/terms/SSO', {});
  for (const [i, day] of ['MON', 'TUE'].entries()) {
    const meetings = [{ days: [day], start: '10:00', end: '11:00' }];
    const names = { courseId: `SSO-${i}`, code: `GEN 10${i}`, courseName: 'Generated course' };
    await send('POST', '/courses', { ...names, termId: 'SSO', totalCapacity: 5, meetings });
  }

  await signIn(page, 'STU-00002', '/plan?term=SSO');
  await expect(page).toHaveURL('/plan?term=SSO');
  await page.getByLabel('Course codes').fill('GEN 100, GEN 101');
  await page.getByRole('button', { name: 'Suggest weeks' }).click();
  await page.getByRole('button', { name: 'Use this week' }).click();
  await expect(page.getByRole('status', { name: 'Saving' })).toContainText('Saved');
  await page.reload();
  await page.getByRole('button', { name: 'Register for 2 courses' }).click();
  await expect(page.getByRole('region', { name: 'Result' }).getByText('Enrolled')).toHaveCount(2);

  await signIn(await context.newPage(), 'STU-00003', '/');
  await expect(page.getByRole('dialog', { name: 'Someone else has signed in' })).toBeVisible();
});
