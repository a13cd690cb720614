import type { Page } from '@playwright/test';
import { change } from './support/change';
import { cookieSession } from './support/cookie';
import { inspect } from './support/inspect';
import { makeOffering } from './support/offering';
import type { Office } from './support/office';
import { expect, test } from './support/test';

const monday = [{ days: ['MON' as const], start: '10:00', end: '11:00' }];

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last().click();

/** A term in which a new student holds section 1 of GEO 1, and GEO 2 meets at the same time. */
async function clashing(office: Office, termId: string, totalCapacity: number) {
  const [student, held, wanted] = [office.student(), `${termId}:1`, `${termId}:2`];
  await office.send('PUT', `/admin/terms/${termId}`, { name: `Generated ${termId}` });
  const section = { termId, section: '1', meetings: monday };
  await office.course(held, { ...section, code: 'GEO 1', courseName: 'Rocks' });
  await office.course(wanted, { ...section, code: 'GEO 2', courseName: 'Rivers', totalCapacity });
  await office.enroll(student, held);
  await office.settled(student);
  return { student, held, wanted };
}

test('a term has its lecture with its lab, a previewed swap, receipts, and one printed page', async ({
  page,
  office,
  visit,
}) => {
  const id = await makeOffering(office, 'HOME');
  await office.send('PUT', '/admin/terms/HOME', {
    name: 'Generated Spring',
    timeZone: 'Asia/Tokyo',
    closesAt: '2099-01-10T00:00:00Z',
    dropDeadline: '2099-02-10T00:00:00Z',
  });
  const student = office.student();
  await office.enrollWith(student, id(1), id(11));
  await office.course('HOME-OTHER');
  await office.enroll(student, 'HOME-OTHER');
  await office.settled(student);
  const read: string[] = [];
  page.on('request', (request) => read.push(request.url()));
  await visit(student, '/my-courses');
  const term = page.getByRole('region', { name: 'Generated Spring' });
  await expect(term).toContainText(/Registration closes Jan 10, 2099, 9:00\sAM GMT\+9/);
  const course = term.getByRole('listitem').filter({ has: page.getByRole('heading', { name: 'Generated Chemistry' }) });
  await expect(course.getByRole('group')).toHaveText([/GEN 101-1 LEC.*Hall 1/, /GEN 101-11 LAB.*Hall 11/]);

  await page.getByRole('button', { name: 'Swap GEN 101-11 LAB' }).press('Enter');
  const day = (name: string) => page.getByRole('dialog').getByRole('list', { name, exact: true });
  await expect(day('Wed')).toContainText('GEN 101-11 LAB');
  await page.getByRole('button', { name: 'Swap in: GEN 101-12 LAB' }).focus();
  await expect(day('Thu')).toContainText(/GEN 101-12 LAB.*Preview/);
  await expect(day('Wed')).toBeEmpty();
  await inspect(page, 'swap-lab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('log')).toContainText('swap GEN 101-11 LAB for GEN 101-12 LAB went through');
  await expect(course.getByRole('group')).toHaveText([/GEN 101-1 LEC/, /GEN 101-12 LAB.*Confirmed/]);
  await expect(page.getByRole('main').locator(':focus')).toHaveCount(1);

  expect(read.filter((url) => /receipts/i.test(url))).toEqual([]);
  await expect
    .poll(async () => JSON.stringify(await office.send('GET', `/users/${student}/receipts`)))
    .toContain(id(12));
  await page.getByText('Receipts', { exact: true }).click();
  await expect(page.getByRole('list', { name: 'Receipts' })).toContainText(
    /GEN 101-12 LAB · Generated Spring.*:\d\d:\d\d\s.M GMT\+9Enrolled/,
  );
  await expect(term).not.toContainText('HOME');
  await inspect(page, 'my-term');
  for (const button of await page.getByRole('button').all()) {
    const box = await button.boundingBox();
    expect(Math.min(box?.width ?? 0, box?.height ?? 0), await button.innerText()).toBeGreaterThanOrEqual(44);
  }

  await page.evaluate(() => (window.print = () => undefined));
  await press(page, 'Print Generated Spring');
  await page.emulateMedia({ media: 'print' });
  await expect(term.getByText(`Demo Student`)).toBeVisible();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Generated Spring']);
  await expect(page.getByRole('button').or(page.getByRole('banner'))).toHaveCount(0);
  expect((await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
});

test('a refusal names sections, and goes when its cause does', async ({ page, office, visit }) => {
  const { student, held, wanted } = await clashing(office, 'MEND', 5);
  await office.send('PATCH', `/courses/${wanted}`, { consent: true });
  await visit(student, `/courses/${wanted}`);
  await press(page, 'Enroll: GEO 2-1');
  await expect(page.getByRole('alert')).toContainText("GEO 2-1 needs the instructor's consent");
  await office.send('POST', '/admin/permits', {
    userId: student,
    courseId: wanted,
    waives: ['CONSENT'],
    reason: 'Yes',
  });
  await expect(page.getByRole('log')).toContainText('a permit to take Rivers (GEO 2-1) with');
  await expect(page.getByRole('alert')).toHaveCount(0);

  await press(page, 'Enroll: GEO 2-1');
  await expect(page.getByRole('button', { name: 'Swap GEO 1-1 for it' })).toBeVisible();
  await page.getByRole('navigation').getByRole('link', { name: 'My courses' }).click();
  await expect(page.getByRole('alert')).toContainText('GEO 2-1: This course meets at the same time as GEO 1-1 (Rocks)');
  await expect(page.locator('body')).not.toContainText(held);
  await change(page, 'Drop GEO 1-1', 'Drop course');
  await expect(page.getByText('No courses yet')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.getByRole('main')).toBeFocused();
});

test('a list that will clash warns first, and the advice after a pass can be followed', async ({
  page,
  office,
  visit,
}) => {
  const { student, held, wanted } = await clashing(office, 'PASS', 0);
  const ahead = office.student();
  await office.enroll(ahead, wanted, true);
  await visit(student, `/courses/${wanted}`);
  await press(page, 'Join waitlist: GEO 2-1');
  await expect(page.getByRole('dialog')).toContainText('This meets at the same time as GEO 1-1');
  await inspect(page, 'waitlist-clash');
  await press(page, 'Join waitlist');
  await page.getByRole('navigation').getByRole('link', { name: 'My courses' }).click();
  await expect(page.getByText('Waitlisted #2')).toBeVisible();
  // Nothing announces this, and the ordinary poll would come too late for the wait below.
  await office.drop(ahead, wanted);
  await expect(page.getByText('Waitlisted #1')).toBeVisible({ timeout: 18_000 });

  await office.send('PATCH', `/courses/${wanted}`, { totalCapacity: 1 });
  await expect(page.getByRole('log')).toContainText('Reason: This course meets at the same time as GEO 1-1 (Rocks)');
  await expect(page.getByText('You can’t have both this and GEO 1-1')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Give up GEO 1-1' })).toBeVisible();
  await inspect(page, 'passed-over');
  await press(page, 'Swap GEO 1-1 for it');
  await expect.poll(() => office.statuses(student)).toEqual({ [wanted]: 'CONFIRMED' });
  expect(await office.statuses(student)).not.toHaveProperty([held]);
});

test('a wait can be a swap, and a removed course says what happened', async ({ page, office, visit }) => {
  const { student, held, wanted } = await clashing(office, 'KEEP', 0);
  await visit(student, `/courses/${wanted}`);
  await press(page, 'Join waitlist: GEO 2-1');
  await page.getByLabel('Give up GEO 1-1 when I get the seat').check();
  await press(page, 'Join waitlist');
  await page.getByRole('navigation').getByRole('link', { name: 'My courses' }).click();
  await expect(page.getByText('You keep GEO 1-1 until')).toBeVisible();

  await office.send('PATCH', `/courses/${held}`, { isActive: false });
  const removed = page.getByRole('listitem').filter({ has: page.getByRole('heading', { name: 'Rocks' }) });
  await expect(removed).toContainText('Removed from the catalog');
  await expect(removed.getByRole('link').or(removed.getByText('Confirmed'))).toHaveCount(0);
  await page.getByRole('button', { name: 'Notifications, 1 unread' }).click();
  await page.getByRole('link', { name: 'Rocks (GEO 1-1) was removed' }).click();
  await expect(page).toHaveURL('/my-courses');
  await change(page, 'Drop Rocks', 'Drop course');
  await expect(removed).toHaveCount(0);
  await expect(page.getByText('You keep')).toHaveCount(0);
});

test('a hold, a closed term and a passed deadline are plain before the click', async ({ page, office, visit }) => {
  const { student, wanted } = await clashing(office, 'PLAIN', 5);
  const enroll = page.getByRole('button', { name: 'Enroll: GEO 2-1' });
  const standing = `/admin/terms/PLAIN/students/${student}`;
  await office.send('PUT', standing, { opensAt: new Date(Date.now() + 3_600_000), hold: 'Unpaid fine' });
  await page.clock.install();
  await visit(student, `/courses/${wanted}`);
  await expect(page.getByText('You have a hold for Generated PLAIN: Unpaid fine')).toBeVisible();
  await expect(page.getByRole('timer')).toBeVisible();
  // The page would otherwise learn that the server's clock has not jumped too.
  await page.route('**/api/v1/me', () => undefined);
  await page.clock.fastForward('01:01:00');
  await expect(page.getByRole('timer')).toHaveCount(0);
  await expect(page.getByText('You have a hold', { exact: true })).toBeVisible();
  await expect(enroll.or(page.getByText('is open'))).toHaveCount(0);
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  await office.send('PUT', standing, {});
  const past = '2020-01-10T12:00:00Z';
  await office.send('PUT', '/admin/terms/PLAIN', { name: 'Generated PLAIN', closesAt: past, dropDeadline: past });
  await page.reload();
  await expect(page.getByText('Registration for Generated PLAIN closed Jan 10, 2020')).toBeVisible();
  await expect(page.getByText('Term closed')).toBeVisible();
  await expect(enroll).toHaveCount(0);
  await page.getByRole('navigation').getByRole('link', { name: 'My courses' }).click();
  await expect(page.getByText('The drop deadline passed')).toBeVisible();
  await expect(page.getByRole('button', { name: /^(Drop|Swap)/ })).toHaveCount(0);
});

test('a failed sign-in, and one by someone with no account, say why', async ({ page, context }) => {
  const session = await cookieSession(context, '');
  await context.route('**/auth/session', (route) => route.fulfill({ json: session }));
  await page.goto('/sign-in?failed=denied&next=%2Fmy-courses');
  await expect(page.getByRole('alert')).toContainText('declined it');
  await expect(page.getByRole('link', { name: 'Continue with' })).toHaveAttribute('href', /next=%2Fmy-courses/);
  await inspect(page, 'sign-in-failed');

  session.userId = 'NOT-IMPORTED';
  await page.goto('/my-courses');
  await expect(page.getByRole('alert')).toContainText(/no account here.*NOT-IMPORTED.*Sign out/);
  await inspect(page, 'sign-in-unknown');
});
