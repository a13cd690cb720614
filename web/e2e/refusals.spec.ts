import type { Page } from '@playwright/test';
import { change } from './support/change';
import { cookieSession } from './support/cookie';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

const field = (page: Page, label: string) => page.getByRole('dialog').getByLabel(label, { exact: true });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test('a refusal is said beside its field, in the form’s words', async ({ page, office, visit }) => {
  await visit(admin, '/admin/courses');
  await press(page, 'Add course');
  for (const [label, value] of Object.entries({ 'Course id': 'search', Name: 'Generated', Capacity: '5' }))
    await field(page, label).fill(value);
  await press(page, 'Add a meeting');
  await page.getByLabel('Mon').uncheck();
  await press(page, 'Save course');
  await expect(page.getByRole('group', { name: 'Days' }).getByRole('alert')).toHaveText('“Days” needs at least 1.');
  await expect(page.getByLabel('Mon')).toBeFocused();
  await inspect(page, 'admin-fault');
  await page.getByLabel('Mon').check();
  await press(page, 'Save course');
  await expect(field(page, 'Course id')).toHaveAccessibleDescription(/^“Course id” must not be "search"/);
  await expect(page.getByRole('alert')).toHaveCount(1);

  await page.goto('/admin/courses/search');
  await expect(page.getByRole('heading', { name: 'Course not found' })).toBeVisible();

  await office.send('PUT', '/admin/terms/WORDS', { opensAt: '2031-02-01T00:00:00Z' });
  await page.goto('/admin/terms/WORDS');
  await press(page, 'Edit WORDS');
  await field(page, 'Registration closes').fill('2031-01-01T09:00');
  await press(page, 'Save term');
  await expect(page.getByRole('alert')).toHaveText('“Registration closes” must be after “Registration opens”.');
  await expect(field(page, 'Registration closes')).toHaveAttribute('aria-invalid', 'true');
});

test('a refusal that comes after Esc stays on the page', async ({ page, office, visit }) => {
  await office.course('SLOW-1');
  await visit(admin, '/admin/courses/SLOW-1');
  await page.route('**/api/v1/courses/SLOW-1', async (route) => {
    if (route.request().method() === 'PATCH') {
      await page.keyboard.press('Escape');
      await expect(page.getByRole('dialog')).toBeHidden();
    }
    await route.continue();
  });
  await press(page, 'Edit');
  await field(page, 'Most credits').fill('1');
  await press(page, 'Save course');
  await expect(page.locator('.tray-notices')).toContainText(/Edit SLOW-1.*“Most credits” must not be below/);
});

test('an early drop deadline, and removing oneself, are warned of', async ({ page, office, visit }) => {
  await office.send('PUT', '/admin/terms/DOUBT', { opensAt: '2031-02-01T00:00:00Z' });
  await visit(admin, '/admin/terms/DOUBT');
  await change(page, 'Edit DOUBT', 'Save term', { 'Drop deadline': '2031-01-01T09:00' });
  await expect(page.getByText('The drop deadline passes before registration opens')).toBeVisible();
  await page.goto(`/admin/users/${admin}`);
  await press(page, 'Remove');
  await expect(page.getByRole('dialog')).toContainText('This is your own account');
});

test('a file and its options outlast the session, for whoever chose them', async ({ page, context, office }) => {
  const session = await cookieSession(context, admin);
  await page.goto('/admin/import');
  const buffer = Buffer.from('Ref,Title\nKEPT-1,Generated Kept');
  await page.locator('input[type=file]').setInputFiles({ name: 'kept.csv', mimeType: 'text/csv', buffer });
  await page.getByLabel('Default capacity').fill('9');
  await page.getByLabel('Course id').selectOption('Ref');
  await expect(page.getByText('Ready to import')).toBeVisible();
  // At the last moment, or a poll could find it out first and take the button away.
  let imports = 0;
  await page.route(/dryRun=false/, (route) => {
    if (++imports === 1) session.userId = undefined;
    return route.fallback();
  });
  await press(page, 'Import 1 change');
  await expect(page.getByRole('alert')).toContainText('Your file and its options are kept');

  session.userId = admin;
  await (await context.newPage()).goto('/admin');
  await press(page, 'Import 1 change');
  await expect(page.getByText('kept.csv is imported')).toBeVisible();
  expect(await office.send('GET', '/courses/KEPT-1')).toMatchObject({ totalCapacity: 9 });
});
