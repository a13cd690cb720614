import type { Page } from '@playwright/test';
import { change } from './support/change';
import { inspect } from './support/inspect';
import { expect, test } from './support/test';

const tabs = (page: Page) => page.getByRole('navigation', { name: 'Main' }).getByRole('link');

// No page may ask for what its user has no right to.
let forbidden: string[] = [];

test.beforeEach(({ page }) => {
  forbidden = [];
  page.on('response', (response) => {
    if (response.status() === 403) forbidden.push(response.url());
  });
});

test.afterEach(() => expect(forbidden).toEqual([]));

test('an instructor who is a student too sorts and prints a roster, and grants a permit', async ({
  page,
  office,
  visit,
}) => {
  const teacher = await office.user('ROLE-TEACHER');
  const [zed, abe, asker] = [
    await office.user('ROLE-ZED', { username: 'Generated Zed' }),
    await office.user('ROLE-ABE', { username: 'Generated Abe' }),
    office.student(),
  ];
  await office.course('ROLE-1', { totalCapacity: 2, instructors: [{ name: 'Generated Teacher', userId: teacher }] });
  for (const student of [zed, abe, asker]) {
    await office.enroll(student, 'ROLE-1', true);
    await office.settled(student);
  }
  await office.send('POST', '/admin/permits', {
    userId: zed,
    courseId: 'ROLE-1',
    waives: ['CAPACITY'],
    reason: 'Needs it to graduate',
  });
  await visit(teacher, '/teaching');
  await expect(tabs(page)).toHaveText(['Find', 'Plan', 'My courses', 'Teaching']);
  await inspect(page, 'teaching');
  await page.getByRole('link', { name: 'ROLE-1' }).click();
  const roster = page.getByRole('table', { name: 'Roster' });
  await expect(roster).toContainText(/Abe.*Zed/);
  await page.getByRole('button', { name: 'By time' }).click();
  await expect(roster).toContainText(/Zed.*Abe/);
  await expect(page.getByRole('table', { name: 'Waitlist' })).toContainText(`#1 in line · ${asker}`);

  await page.getByRole('button', { name: 'Grant a permit' }).click();
  await expect(page.getByLabel('Capacity')).toHaveCount(0);
  await page.getByLabel('Student id').fill(asker);
  await page.getByLabel('Reason').fill('Auditioned');
  await page.getByRole('button', { name: 'Grant permit' }).click();
  await expect(page.getByRole('alert')).toContainText('at least one rule');
  await page.getByLabel('Consent').check();
  await page.getByRole('button', { name: 'Grant permit' }).click();
  const permits = page.getByRole('table', { name: 'Permits' });
  await expect(permits.getByRole('row', { name: asker })).toContainText('Consent');
  await expect(permits.getByRole('button')).toHaveCount(1);
  await inspect(page, 'teaching-course');
  await change(page, 'Revoke', 'Revoke permit');
  await expect(permits).not.toContainText(asker);

  await page.emulateMedia({ media: 'print', colorScheme: 'dark' });
  await expect(roster, 'paper gets dark ink, whatever the screen has').toHaveCSS('color', 'rgb(26, 34, 48)');
  await expect(roster).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });
  expect((await page.goto('/teaching/NOT-THEIRS'))?.status()).toBe(200);
  await expect(page.getByText('Not one of your courses')).toBeVisible();
});

test('an adviser finds a student, places and lifts only their own holds, and permits a code', async ({
  page,
  office,
  visit,
}) => {
  const adviser = await office.user('ROLE-ADVISER', { role: 'STAFF', grants: ['ADVISER'] });
  const student = await office.user('ROLE-ADVISEE', { username: 'Generated Advisee', tags: ['Music', 'Senior'] });
  await office.course('ROLE-2', { code: 'ROLE 200' });
  await office.enroll(student, 'ROLE-2');
  await office.send('POST', `/admin/users/${student}/holds`, { source: 'bursar', reason: 'Unpaid tuition' });
  await visit(null, '/sign-in');
  await page.getByLabel('User id').fill(adviser);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/advising');
  await expect(tabs(page)).toHaveText(['Find', 'Advising']);
  await page.getByRole('searchbox').fill('advisee');
  await expect(page.getByRole('row', { name: student })).toContainText('Music, Senior');
  await inspect(page, 'advising');
  await page.getByRole('link', { name: 'Generated Advisee' }).click();
  await expect(page.getByRole('table', { name: 'Courses' }).getByRole('link')).toHaveAttribute(
    'href',
    '/courses/ROLE-2',
  );
  await change(page, 'Place a hold', 'Place hold', { Reason: 'See your adviser' });
  await expect(page.getByRole('row', { name: 'See your adviser' })).toContainText('advising');

  await page.getByRole('button', { name: 'Grant a permit' }).click();
  await page.getByRole('button', { name: 'Any section of a code' }).click();
  await page.getByLabel('Code').fill('ROLE 200');
  await page.getByLabel('Capacity').check();
  await page.getByLabel('Reason').fill('Needs it to graduate');
  await inspect(page, 'advising-permit');
  await page.getByRole('button', { name: 'Grant permit' }).click();
  await expect(page.getByRole('row', { name: 'Any section of ROLE 200' })).toContainText('Capacity');
  await expect(page.getByRole('main').getByRole('button')).toHaveText([
    'Place a hold',
    'Lift',
    'Grant a permit',
    'Revoke',
  ]);
  await inspect(page, 'advising-student');
  await change(page, 'Lift', 'Lift hold');
  expect(await office.send('GET', `/users/${student}/holds`)).toMatchObject([{ source: 'bursar' }]);
});

test('a viewer can change nothing, an operator has two pages, and other staff have none', async ({
  page,
  office,
  visit,
}) => {
  const student = office.student();
  await office.send('PUT', '/admin/terms/ROLE', {});
  await office.send('PUT', '/admin/pools/ROLE-POOL', { capacity: 5 });
  await office.course('ROLE-3', { termId: 'ROLE', poolId: 'ROLE-POOL' });
  await office.enroll(student, 'ROLE-3');
  await office.send('PUT', `/admin/terms/ROLE/students/${student}`, { hold: 'Unpaid fine' });
  await office.send('POST', '/admin/permits', {
    userId: student,
    courseId: 'ROLE-3',
    waives: ['CONSENT'],
    reason: 'Asked',
  });
  await office.settled(student);
  const buttons = page.getByRole('main').getByRole('button');
  const sections = page.getByRole('navigation', { name: 'Registrar’s office' }).getByRole('link');

  await visit(await office.user('ROLE-VIEWER', { role: 'STAFF', grants: ['VIEWER'] }), '/start');
  await expect(page).toHaveURL('/admin');
  await expect(sections).toHaveCount(11);
  for (const path of [
    'courses',
    'courses/ROLE-3',
    'pools',
    'users',
    `users/${student}`,
    'terms',
    'terms/ROLE',
    'system',
  ]) {
    await page.goto(`/admin/${path}`);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
    const reads = /^(Export|Print|Details|Previous|Next|Check now|\d|Hour|Day|Week|Month)/;
    expect(
      (await buttons.allInnerTexts()).filter((text) => !reads.test(text)),
      path,
    ).toEqual([]);
    await expect(page.getByRole('link', { name: 'Import' })).toHaveCount(0);
  }
  await page.goto('/admin/import');
  await expect(page.getByText('Not for this account')).toBeVisible();

  await visit(await office.user('ROLE-OPERATOR', { role: 'STAFF', grants: ['OPERATOR'] }), '/start');
  await expect(page).toHaveURL('/admin/system');
  await expect(sections).toHaveText(['Dead letters', 'System']);
  await expect(buttons).toHaveText(['Reconcile now']);
  await sections.first().click();
  await inspect(page, 'operator');

  await visit(await office.user('ROLE-STAFF', { role: 'STAFF' }), '/start');
  await expect(page.getByText('This account has no rights yet')).toBeVisible();
  await inspect(page, 'no-rights');
  await page.goto('/courses/ROLE-3');
  await expect(page.getByRole('heading', { name: 'Seats' })).toBeVisible();
  await expect(buttons).toHaveCount(0);
});
