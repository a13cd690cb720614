import type { Page } from '@playwright/test';
import type { Office } from './support/office';
import { expect, test } from './support/test';

/** Counts a page's requests by the end of their path. The clock is the test's, and moves only in `pass`. */
async function watch(page: Page) {
  let sent: string[] = [];
  let open = 0;
  const isStream = (url: string) => url.endsWith('/stream');
  await page.clock.install();
  page.on('request', (request) => {
    if (!request.url().includes('/api/')) return;
    sent.push(new URL(request.url()).pathname.split('/').at(-1) ?? '');
    if (!isStream(request.url())) open++;
  });
  const done = (url: string) => url.includes('/api/') && !isStream(url) && open--;
  page.on('requestfinished', (request) => done(request.url()));
  page.on('requestfailed', (request) => done(request.url()));
  const answered = async () => {
    // This follows whatever the page has sent, so all of that has been counted.
    await page.evaluate(() => fetch('/healthz').then(({ ok }) => ok));
    await expect.poll(() => open, { intervals: [10] }).toBe(0);
  };
  /** What the page sends in so many seconds, with a step for each answer to arrive. */
  return async function pass(seconds: number, { step = 10, touching = false } = {}) {
    await answered();
    sent = [];
    for (let passed = 0; passed < seconds; passed += step) {
      if (touching) await page.keyboard.press('Shift');
      await page.clock.runFor(step * 1000);
      await answered();
    }
    return sent;
  };
}

// On a slow machine the chosen moment can pass before the clock has stopped, and is then refused.
const stopClock = (page: Page) =>
  expect(async () => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000)).toPass();

async function planner(office: Office, termId: string, opensAt?: Date) {
  const student = office.student();
  await office.send('PUT', `/admin/terms/${termId}`, { opensAt });
  await office.course(`${termId}-1`, { termId, meetings: [{ days: ['MON'], start: '10:00', end: '11:00' }] });
  await office.send('PUT', `/users/${student}/carts/${termId}`, { items: [{ courseId: `${termId}-1` }] }, student);
  return student;
}

test('a page that nobody touches stops asking, and catches up at a touch', async ({ page, office, visit }) => {
  const student = await planner(office, 'IDLE');
  await office.course('IDLE-2', { termId: 'IDLE' });
  await office.enroll(student, 'IDLE-2');
  await office.settled(student);
  const pass = await watch(page);
  for (const path of ['/', '/plan', '/my-courses']) {
    await page.clock.resume();
    const streaming = page.waitForResponse(/\/stream$/);
    await visit(student, `${path}?term=IDLE`);
    await expect(page.getByText('Generated course IDLE-').first()).toBeVisible();
    await streaming;
    await stopClock(page);
    await pass(2, { step: 2 });
    const inUse = await pass(60, { step: 3, touching: true });
    expect(inUse.length, `a minute's use of ${path}`).toBeLessThanOrEqual(12);
    await pass(70, { step: 35 });
    expect(await pass(600, { step: 200 }), `ten idle minutes of ${path}`).toEqual([]);
    expect(await pass(3, { step: 3, touching: true })).toEqual(expect.arrayContaining(['me', 'enrollments']));
  }
});

test('a countdown’s end sends nothing, even from a page in use', async ({ page, office, visit }) => {
  const opensAt = new Date(Date.now() + 5 * 3_600_000);
  const student = await planner(office, 'HUSH', opensAt);
  const pass = await watch(page);
  // The server's clock must jump with the page's.
  await page.route('**/api/v1/me', async (route) => {
    const me = (await (await route.fetch()).json()) as object;
    await route.fulfill({ json: { ...me, serverTime: new Date(await page.evaluate(() => Date.now())) } });
  });
  await visit(student, '/plan?term=HUSH');
  await expect(page.getByRole('timer').first()).toBeVisible();
  await page.clock.pauseAt(opensAt.getTime() - 20_000);
  await pass(12, { step: 3, touching: true });
  expect(await pass(35, { step: 5, touching: true })).toEqual([]);
  await expect(page.getByRole('timer')).toHaveCount(0);
  await expect(page.getByRole('button', { name: /^Register/ })).toBeEnabled();
  expect(await pass(70, { touching: true })).toContain('me');
});

test('a page leaves a busy server alone, and says when it is offline', async ({ page, context, office, visit }) => {
  const student = await planner(office, 'BUSY');
  const pass = await watch(page);
  await visit(student, '/?term=BUSY');
  await expect(page.getByText('Generated course BUSY-1').first()).toBeVisible();
  await stopClock(page);
  await pass(2, { step: 2 });
  const json = { code: 'RATE_LIMITED', error: 'Too many requests' };
  await page.route('**/api/**', (route) => route.fulfill({ status: 429, headers: { 'Retry-After': '120' }, json }));
  expect(await pass(30, { step: 3, touching: true })).not.toEqual([]);
  expect(await pass(80, { touching: true })).toEqual([]);
  await page.unroute('**/api/**');
  expect(await pass(60, { touching: true })).toContain('me');

  await context.setOffline(true);
  await expect(page.getByText('You are offline')).toBeVisible();
  await office.send('PATCH', '/courses/BUSY-1', { courseName: 'Renamed meanwhile' });
  await page.clock.runFor(20_000);
  await page.clock.resume();
  await context.setOffline(false);
  await expect(page.getByText('Renamed meanwhile').first()).toBeVisible();
  await expect(page.getByText('You are offline')).toHaveCount(0);
});

test('a broken stream resumes where it was, and reads nothing again', async ({ page, office, visit }) => {
  const student = await planner(office, 'RESUME');
  const pass = await watch(page);
  // It ends at once, as at a restart.
  const body = ': open\nretry: 2000\nid: 0\n\n';
  await page.route('**/stream', (route) => route.fulfill({ contentType: 'text/event-stream', body }));
  await visit(student, '/?term=RESUME');
  await expect(page.getByText('Generated course RESUME-1').first()).toBeVisible();
  await stopClock(page);
  await pass(70, { step: 35 });
  const sent = await pass(120);
  expect(new Set(sent)).toEqual(new Set(['stream']));

  await office.send('POST', '/admin/enrollments', { userId: student, courseId: 'RESUME-1', reason: 'Required' });
  const unread = async () =>
    (await office.send<{ unreadCount: number }>('GET', `/users/${student}/notifications`)).unreadCount;
  await expect.poll(unread).toBe(1);
  await page.unroute('**/stream');
  await expect.poll(() => pass(10), { intervals: [10] }).toContain('enrollments');
  await page.clock.resume();
  await expect(page.getByRole('button', { name: 'Notifications, 1 unread' })).toBeVisible();
});
