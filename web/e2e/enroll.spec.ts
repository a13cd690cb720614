import type { Page } from '@playwright/test';
import { expect, test } from './support/test';

const enrollments = '**/api/v1/enrollments';

/** Collects the idempotency key of every attempt to enroll. */
function keysSent(page: Page) {
  const keys: (string | undefined)[] = [];
  page.on('request', (request) => {
    if (request.url().endsWith('/api/v1/enrollments')) keys.push(request.headers()['idempotency-key']);
  });
  return keys;
}

test('a double click enrolls once, and is confirmed without a refresh', async ({ page, office, visit }) => {
  await office.course('ONCE-1');
  const keys = keysSent(page);
  await visit(office.student(), '/?q=ONCE-1');
  await page.getByRole('button', { name: 'Enroll: ONCE-1' }).dblclick();
  await expect(page.getByText('Confirmed')).toBeVisible();
  await expect(page.getByText('9 of 10 left')).toBeVisible();
  expect(keys).toHaveLength(1);
});

test('one key outlasts a 429, a 503, a lost answer and a reload', async ({ page, office, visit }) => {
  await office.course('PANIC-1');
  const keys = keysSent(page);
  const student = office.student();
  await page.route(enrollments, async (route) => {
    const status = [429, 503][keys.length - 1];
    if (status) return route.fulfill({ status, json: { error: 'Busy', code: 'UNAVAILABLE', retryAfter: 1 } });
    await route.fetch();
    return route.abort();
  });
  await visit(student, '/courses/PANIC-1');
  await page.getByRole('button', { name: 'Enroll' }).press('Enter');
  await expect(page.getByText('Busy, retrying')).toBeVisible();
  await expect.poll(() => office.statuses(student)).toHaveProperty('PANIC-1');
  await page.goto('/healthz');
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  const answer = page.waitForResponse(enrollments);
  await page.goto('/courses/PANIC-1');
  expect((await answer).status()).toBe(409);
  await expect(page.getByText('Confirmed')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(keys.length).toBeGreaterThanOrEqual(4);
  expect(new Set(keys).size).toBe(1);
});

test('a full course offers the waitlist, and a promotion arrives live', async ({ page, office, visit }) => {
  await office.course('WAIT-1', { totalCapacity: 1 });
  const holder = office.student();
  await office.enroll(holder, 'WAIT-1');
  await office.settled(holder);
  await visit(office.student(), '/courses/WAIT-1');
  await page.getByRole('button', { name: 'Join waitlist' }).click();
  await page.getByRole('navigation').getByRole('link', { name: 'My courses' }).click();
  await expect(page.getByText('Waitlisted #1')).toBeVisible();

  await office.drop(holder, 'WAIT-1');
  // Only the stream brings a message; polling would bring just the status.
  await expect(page.getByRole('log')).toContainText('WAIT-1');
  await expect(page.getByText('Confirmed', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Notifications, 1 unread' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'WAIT-1' }).click();
  await expect(page.getByRole('button', { name: 'Notifications', exact: true })).toBeVisible();
});

test('a student swaps a course, and drops one only after confirming', async ({ page, office, visit }) => {
  await office.course('GIVEN-1');
  await office.course('TAKEN-1', { credits: 3, meetings: [{ days: ['TUE', 'THU'], start: '10:00', end: '11:15' }] });
  const student = office.student();
  await office.enroll(student, 'GIVEN-1');
  await visit(student, '/my-courses');
  await page.getByRole('button', { name: 'Swap GIVEN-1' }).click();
  await page.keyboard.type('TAKEN-1');
  await page.getByRole('button', { name: 'Swap in: TAKEN-1' }).click();
  await expect(page.getByRole('group', { name: 'Weekly timetable' }).getByRole('listitem')).toHaveText([
    /TAKEN-1/,
    /TAKEN-1/,
  ]);
  await expect(page.getByText('3 credits', { exact: true })).toBeVisible();
  await expect.poll(() => office.statuses(student)).toEqual({ 'TAKEN-1': 'CONFIRMED' });

  await page.getByRole('button', { name: 'Drop TAKEN-1' }).press('Enter');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Drop TAKEN-1' })).toBeFocused();
  expect(await office.statuses(student)).toEqual({ 'TAKEN-1': 'CONFIRMED' });
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Drop course' }).click();
  await expect(page.getByText('No courses yet')).toBeVisible();
});

test('the countdown goes by the server’s clock, and a refusal says what to do next', async ({
  page,
  office,
  visit,
}) => {
  const student = office.student();
  const standing = `/admin/terms/LATER/students/${student}`;
  await office.send('PUT', '/admin/terms/LATER', {});
  await office.course('LATER-1', { termId: 'LATER' });
  await office.send('PUT', standing, { opensAt: new Date(Date.now() + 90 * 60_000) });
  await page.clock.install({ time: Date.now() + 5 * 86_400_000 });
  await visit(student, '/courses/LATER-1');
  await expect(page.getByRole('timer')).toHaveText(/^01:(2\d|30):\d\d$/);
  await expect(page.getByText('Not open yet')).toBeVisible();

  // A hold that the page has not heard of yet.
  await office.send('PUT', standing, {});
  await page.route('**/notifications/stream', (route) => route.abort());
  await page.reload();
  await page.getByRole('button', { name: 'Enroll' }).hover();
  await office.send('PUT', standing, { hold: 'Unpaid fine' });
  await page.getByRole('button', { name: 'Enroll' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'Unpaid fine' })).toContainText(
    'Ask the office that placed it',
  );
  await expect(page.getByText('You have a hold for LATER: Unpaid fine')).toBeVisible();
  await office.send('PUT', standing, {});
  await page.clock.fastForward('01:00');
  await page.keyboard.press('Shift');
  await expect(page.getByText('Unpaid fine')).toHaveCount(0);
});
