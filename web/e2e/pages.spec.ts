import type { Page } from '@playwright/test';
import { purgeDeadLetters } from './support/deadLetter';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { setScene } from './support/scene';
import { expect, test } from './support/test';

async function inspectDialog(page: Page, opener: string, name: string) {
  await page.getByRole('button', { name: opener }).first().click();
  await inspect(page, name);
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
}

let scene: Awaited<ReturnType<typeof setScene>>;

test.beforeAll(async ({ server, office }) => {
  scene = await setScene(server, office);
});

test.afterAll(({ office }) => purgeDeadLetters(office));

test('the public pages are accessible and fit', async ({ page, visit }) => {
  await visit(null, '/sign-in');
  await inspect(page, 'sign-in');
  expect((await page.goto('/nowhere'))?.status()).toBe(404);
  await inspect(page, 'not-found');
  await page.goto('/docs');
  await expect(page.getByText('Enroll in a course')).toBeVisible();
  await inspect(page, 'docs');
});

test('the student’s pages are accessible and fit', async ({ page, visit }) => {
  await visit(scene.student, '/');
  await inspect(page, 'catalog');
  await page.goto(`/courses/${scene.full}`);
  await inspect(page, 'course');
  await page.goto('/my-courses');
  await inspect(page, 'my-courses');
  await inspectDialog(page, 'Swap', 'swap');
  await inspectDialog(page, 'Drop', 'drop');
  await inspectDialog(page, 'Notifications', 'notifications');
});

test('the office’s pages are accessible and fit', async ({ page, visit }) => {
  await visit(admin, '/admin');
  await inspect(page, 'dashboard');
  const pages: [path: string, name: string, dialog?: string][] = [
    ['courses?term=SPRING', 'courses'],
    [`courses/${scene.full}`, 'course', 'Edit'],
    ['users?role=ADMIN', 'users'],
    [`users/${scene.student}`, 'user'],
    ['terms', 'terms', 'Add term'],
    ['terms/SUMMER', 'term'],
    ['dead-letters', 'dead-letters', 'Details'],
    [`audit?entity=${scene.full}`, 'audit', 'Details of Create'],
    ['system', 'system'],
  ];
  for (const [path, name, dialog] of pages) {
    expect((await page.goto(`/admin/${path}`))?.status()).toBe(200);
    await inspect(page, `admin-${name}`);
    if (dialog) await inspectDialog(page, dialog, `admin-${name}-dialog`);
  }
  await page.goto('/admin/import');
  const buffer = Buffer.from('Generated courses\nCode,Title,Seats\nGEN-1,Generated One,30\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'spring.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByText('Ready to import')).toBeVisible();
  await inspect(page, 'admin-import');
});

test('an operator can replay a dead letter, and a viewer can only read it', async ({ page, office, visit }) => {
  const writes = page.getByRole('button', { name: /^(Replay|Purge) all/ });
  await visit(await office.user('PAGE-OPERATOR', { role: 'STAFF', grants: ['OPERATOR'] }), '/admin/dead-letters');
  await expect(writes).toHaveCount(2);
  await visit(await office.user('PAGE-VIEWER', { role: 'STAFF', grants: ['VIEWER'] }), '/admin/dead-letters');
  await expect(page.getByRole('button', { name: 'Details' })).toBeVisible();
  await expect(writes.or(page.getByRole('checkbox'))).toHaveCount(0);
});

test('a pending request, a clash and a change of user are accessible and fit', async ({ page, office, visit }) => {
  await page.route('**/api/v1/enrollments/*', (route) => route.abort());
  await visit(scene.student, '/my-courses');
  await page.getByRole('button', { name: 'Leave waitlist' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Leave waitlist' }).click();
  await expect(page.getByText('Still trying')).toBeInViewport();
  await inspect(page, 'pending');

  await visit(admin, `/admin/courses/${scene.full}`);
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Department').fill('Mine');
  await office.send('PATCH', `/courses/${scene.full}`, { department: 'Theirs' });
  await page.getByRole('button', { name: 'Save course' }).click();
  await expect(page.getByRole('alert')).toBeVisible();
  await inspect(page, 'admin-clash');
  await page.evaluate((id) => localStorage.setItem('registrar.user', id), scene.student);
  await page.getByRole('button', { name: 'Save course' }).click();
  const accept = page.getByRole('button', { name: 'Continue as' });
  await expect(accept).toBeVisible();
  await inspect(page, 'other-user');
  await accept.click();
  await inspect(page, 'admin-signed-out');
});
