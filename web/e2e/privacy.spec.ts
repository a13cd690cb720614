import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { change } from './support/change';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

async function download(page: Page, button: string) {
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: button }).click();
  return JSON.parse(readFileSync(await (await saved).path(), 'utf8')) as unknown;
}

test('a student downloads their data, and an admin erases them', async ({ page, office, visit }) => {
  const student = await office.user('LEAVER', { username: 'Generated Leaver' });
  await office.course('LEFT-1');
  await office.enroll(student, 'LEFT-1');
  await office.settled(student);
  const record = { user: { username: 'Generated Leaver' }, enrollments: [{ courseId: 'LEFT-1' }] };

  await visit(student, '/settings');
  expect(await download(page, 'Download my data')).toMatchObject(record);
  await inspect(page, 'settings-my-data');

  await visit(admin, `/admin/users/${student}`);
  expect(await download(page, 'Export data')).toMatchObject(record);
  await page.getByRole('button', { name: 'Erase' }).click();
  await page.getByLabel('Their id').fill('SOMEONE-ELSE');
  await page.getByRole('button', { name: 'Erase for good' }).click();
  await expect(page.getByRole('alert')).toContainText('must be typed exactly');
  await inspect(page, 'admin-user-erase');
  await page.getByLabel('Their id').fill(student);
  await page.getByRole('button', { name: 'Erase for good' }).click();

  await expect(page.getByRole('region', { name: 'Erasure' })).toContainText('They still hold 1 seat');
  await expect(page.getByRole('heading', { name: 'Erased user' })).toBeVisible();
  await expect(page.locator('body')).not.toContainText('Generated Leaver');
  await expect(page.getByRole('button', { name: /^(Edit|Restore|Enroll|Swap|Place|Grant)/ })).toHaveCount(0);
  await inspect(page, 'admin-user-erased');

  // What is still offered works.
  expect(await download(page, 'Export data')).toMatchObject({ user: { userId: student } });
  await change(page, `Drop ${student}`, 'Drop student', { Reason: 'Left the university' });
  await expect.poll(() => office.statuses(student)).toEqual({});
});
