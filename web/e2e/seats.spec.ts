import type { Locator, Page } from '@playwright/test';
import { cookieSession } from './support/cookie';
import { admin, type Office } from './support/office';
import { expect, test } from './support/test';

const drops = '**/api/v1/enrollments/*';

/** A new student with a seat in a new course. */
async function seated(office: Office, courseId: string) {
  const student = office.student();
  await office.course(courseId, { totalCapacity: 1 });
  await office.enroll(student, courseId);
  await office.settled(student);
  return student;
}

/** A new student who waits for a new course, and the way to promote them. */
async function waiting(office: Office, courseId: string) {
  const [holder, student] = [await seated(office, courseId), office.student()];
  await office.enroll(student, courseId, true);
  await office.settled(student);
  const promote = async () => {
    await office.drop(holder, courseId);
    await expect.poll(() => office.statuses(student)).toEqual({ [courseId]: 'CONFIRMED' });
  };
  return { student, promote };
}

async function drop(page: Page, courseId: string) {
  await page.getByRole('button', { name: `Drop ${courseId}` }).click();
  await page.getByRole('button', { name: 'Drop course' }).click();
}

const savedIntents = (page: Page) =>
  page.evaluate(() => Object.keys(localStorage).filter((name) => name.startsWith('registrar.intent.')));

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  /** Taps where a control is, whether or not it is ready. */
  async function tapAt(control: Locator) {
    const box = await control.boundingBox();
    if (!box) throw new Error('The control is not on screen');
    await control.page().touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  }

  test('the taps that open a confirmation can’t also answer it', async ({ page, office, visit }) => {
    const student = await seated(office, 'TAP-1');
    await page.clock.install();
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await visit(student, '/my-courses');
    const opener = page.getByRole('button', { name: 'Drop TAP-1' });
    const confirm = page.getByRole('button', { name: 'Drop course' });
    await expect(opener).toBeVisible();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await opener.tap();
    for (let taps = 0; taps < 5; taps++) {
      await page.clock.runFor(150);
      await tapAt(confirm);
      await expect(confirm).toBeVisible();
    }
    expect(await office.statuses(student)).toEqual({ 'TAP-1': 'CONFIRMED' });
    await page.clock.resume();
    await confirm.tap();
    await expect(page.getByText('No courses yet')).toBeVisible();
  });
});

test('a dialog to leave a waitlist keeps its meaning through a promotion', async ({ page, office, visit }) => {
  const { student, promote } = await waiting(office, 'STAY-1');
  await visit(student, '/my-courses');
  await page.getByRole('button', { name: 'Leave waitlist STAY-1' }).click();
  await promote();
  await expect(page.getByText('Confirmed', { exact: true })).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Leave waitlist' }).click();
  await expect(page.getByRole('alert')).toContainText('nothing was dropped');
  expect(await office.statuses(student)).toEqual({ 'STAY-1': 'CONFIRMED' });
});

test('leaving a waitlist while offline does not give up a seat that came meanwhile', async ({
  page,
  office,
  visit,
}) => {
  const { student, promote } = await waiting(office, 'STAY-2');
  await visit(student, '/my-courses');
  await page.getByRole('button', { name: 'Leave waitlist STAY-2' }).click();
  await page.context().setOffline(true);
  await page.getByRole('dialog').getByRole('button', { name: 'Leave waitlist' }).click();
  await expect(page.getByText('Still trying to leave the waitlist for STAY-2')).toBeVisible();
  await promote();
  await page.context().setOffline(false);
  await expect(page.getByRole('alert')).toContainText('nothing was dropped');
  expect(await office.statuses(student)).toEqual({ 'STAY-2': 'CONFIRMED' });
});

test('staff who drop a waiting student do not take a seat that came meanwhile', async ({ page, office, visit }) => {
  const { student, promote } = await waiting(office, 'STAY-3');
  await visit(admin, `/admin/users/${student}`);
  await page.getByRole('button', { name: `Drop ${student} from STAY-3` }).click();
  await page.getByLabel('Reason').fill('Asked to leave the list');
  await promote();
  await expect(page.getByText('Confirmed', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Drop student' }).click();
  await expect(page.getByRole('alert')).toContainText('nothing was dropped');
  expect(await office.statuses(student)).toEqual({ 'STAY-3': 'CONFIRMED' });
});

test('under “Open seats only”, a course that fills keeps its row until the search changes', async ({
  page,
  office,
  visit,
}) => {
  for (const courseId of ['LAST-1', 'LAST-2', 'LAST-3'])
    await office.course(courseId, { totalCapacity: 1, department: 'Last' });
  await page.route('**/api/v1/enrollments', async (route) => {
    for (const courseId of ['LAST-1', 'LAST-2']) {
      const rival = office.student();
      await office.enroll(rival, courseId);
      await office.settled(rival);
    }
    await route.continue();
  });
  await visit(office.student(), '/?department=Last&open=1');
  await page.getByRole('button', { name: 'Enroll: LAST-1' }).click();
  const rows = page.getByRole('list', { name: 'Courses' }).getByRole('listitem');
  await expect(page.getByText('1 course found')).toBeVisible();
  await expect(rows).toHaveText([
    /LAST-1.*Full.*Join waitlist.*The last seat has just been taken/,
    /LAST-2.*Full.*Join waitlist/,
    /LAST-3.*1 of 1 left.*Enroll/,
  ]);
  await page.getByLabel('Open seats only').uncheck();
  await expect(page.getByText('3 courses found')).toBeVisible();
  await page.getByLabel('Open seats only').check();
  await expect(rows).toHaveText([/LAST-3/]);
});

test('a pending request is named on every page and in every tab, and can be withdrawn', async ({
  page,
  context,
  office,
  visit,
}) => {
  const student = await seated(office, 'PEND-1');
  await context.route(drops, (route) => route.abort());
  await visit(student, '/my-courses');
  await drop(page, 'PEND-1');
  await page.getByRole('link', { name: 'Add courses' }).click();
  await expect(page.getByText('Still trying to drop PEND-1')).toBeVisible();
  const other = await context.newPage();
  await other.goto('/');
  await other.getByRole('button', { name: 'Withdraw the request to drop PEND-1' }).click();
  await expect(other.getByRole('log')).toContainText('is withdrawn');
  for (const tab of [page, other]) await expect(tab.getByText('Still trying')).toBeHidden();
  expect(await savedIntents(page)).toEqual([]);
  expect(await office.statuses(student)).toEqual({ 'PEND-1': 'CONFIRMED' });
});

test('a pending request that goes through later says so', async ({ page, office, visit }) => {
  const student = await seated(office, 'PEND-2');
  await page.route(drops, (route) => route.abort());
  await visit(student, '/my-courses');
  await drop(page, 'PEND-2');
  await page.goto('/healthz');
  await page.unrouteAll();
  await page.goto('/');
  await expect(page.getByRole('log')).toContainText('Your request to drop PEND-2 went through');
  expect(await office.statuses(student)).toEqual({});
});

test('a pending request ends at sign-out', async ({ page, office, visit }) => {
  const student = await seated(office, 'PEND-3');
  await page.route(drops, (route) => route.abort());
  await visit(student, '/my-courses');
  await drop(page, 'PEND-3');
  expect(await savedIntents(page)).toHaveLength(1);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.waitForURL('/');
  expect(await savedIntents(page)).toEqual([]);
  await page.unrouteAll();
  await visit(student, '/my-courses');
  await expect(page.getByText('Confirmed', { exact: true })).toBeVisible();
});

test('a window follows a sign-out and a sign-in in another', async ({ page, context, office, visit }) => {
  const [first, second] = [await seated(office, 'WINDOW-1'), office.student()];
  await visit(first, '/my-courses');
  await page.getByRole('button', { name: 'Drop WINDOW-1' }).click();
  const other = await context.newPage();
  await other.goto('/');
  await other.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByText('You are signed out')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByText('WINDOW-1')).toHaveCount(0);

  await other.getByRole('banner').getByRole('link', { name: 'Sign in' }).click();
  await other.getByLabel('User id').fill(second);
  await other.keyboard.press('Enter');
  await page.getByRole('button', { name: `Continue as ${second}` }).click();
  await expect(page.getByText('No courses yet')).toBeVisible();
});

test('a window whose cookie has changed hands finds out before it acts', async ({ page, context, office }) => {
  const [first, second] = [office.student(), office.student()];
  await office.course('WINDOW-2');
  const session = await cookieSession(context, first);
  await page.goto('/courses/WINDOW-2');
  await page.getByRole('button', { name: 'Enroll' }).hover();
  session.userId = second;
  await page.getByRole('button', { name: 'Enroll' }).click();
  await expect(page.getByRole('dialog')).toContainText('Someone else has signed in');
  await expect.poll(() => savedIntents(page)).toEqual([]);
  expect([await office.statuses(first), await office.statuses(second)]).toEqual([{}, {}]);
});

test('a student can enroll while their profile can’t be read', async ({ page, office, visit }) => {
  await office.course('WINDOW-3');
  await visit(office.student(), '/courses/WINDOW-3');
  await expect(page.getByRole('button', { name: 'Enroll' })).toBeVisible();
  await page.route('**/api/v1/me', () => undefined);
  await page.getByRole('button', { name: 'Enroll' }).click();
  await expect(page.getByText('Confirmed')).toBeVisible();
});
