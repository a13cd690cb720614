import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { admin } from './support/office';
import { setScene } from './support/scene';
import { expect, test } from './support/test';

const looks = {
  desktop: { width: 1280, height: 800, colorScheme: 'light' },
  phone: { width: 360, height: 740, colorScheme: 'dark' },
} as const;

/** Checks what is on screen in both looks. With SCREENSHOTS set to a folder, also saves a picture of each. */
async function inspect(page: Page, name: string) {
  await expect(page.getByRole('heading', { level: 1 }).first()).toBeVisible();
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  await expect(page.getByText('This did not load')).toHaveCount(0);
  for (const [look, { colorScheme, ...size }] of Object.entries(looks)) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const overflow = () =>
      page.evaluate(() =>
        Math.max(
          ...[document.documentElement, ...document.querySelectorAll('dialog')].map(
            (box) => box.scrollWidth - box.clientWidth,
          ),
        ),
      );
    await expect.poll(overflow, `${name} fits a ${look}`).toBeLessThanOrEqual(0);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ''}`),
        `${name} on a ${look}`,
      )
      .toEqual([]);
    const folder = process.env.SCREENSHOTS;
    if (folder)
      await page.screenshot({
        path: `${folder}/${name}-${look}.png`,
        fullPage: (await page.getByRole('dialog').count()) === 0,
      });
  }
}

async function inspectDialog(page: Page, opener: string, name: string) {
  await page.getByRole('button', { name: opener }).first().click();
  await inspect(page, name);
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
}

let scene: Awaited<ReturnType<typeof setScene>>;

test.beforeAll(async ({ server, office }) => {
  scene = await setScene(server, office);
});

test.afterAll(async ({ office }) => {
  await office.send('DELETE', '/admin/dlq?all=true');
});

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
    [`audit?entity=${scene.full}`, 'audit', 'Details of Update'],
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
