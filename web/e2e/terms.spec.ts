import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { change } from './support/change';
import { inspect } from './support/inspect';
import { makeOffering } from './support/offering';
import { admin } from './support/office';
import { expect, test } from './support/test';

const completed = (page: Page) => expect(page.locator('.panel').getByRole('status').first()).toContainText('Completed');

test('a term is rolled over, archived into read-only history, and unarchived', async ({ page, office, visit }) => {
  const id = await makeOffering(office, 'OLD');
  const student = office.student();
  await office.enrollWith(student, id(1), id(11));
  await visit(admin, '/admin/terms');
  await change(page, 'Add term', 'Save term', { 'Term id': 'NEW', Name: 'Generated Next', 'First day': '2031-01-13' });
  await expect(page.getByRole('row', { name: 'Generated Next' })).toContainText('Jan 13, 2031');

  await page.goto('/admin/terms/OLD');
  await page.getByRole('button', { name: 'Roll over' }).click();
  await page.getByLabel('Into').selectOption('NEW');
  await page.getByRole('button', { name: 'Copy courses' }).click();
  await completed(page);
  expect(await office.send('GET', '/courses/search?termId=NEW')).toHaveProperty('totalElements', 5);

  await change(page, 'Archive', 'Archive term');
  await expect(page.getByText('This term is archived')).toBeVisible();
  await completed(page);
  await expect(page.getByRole('button', { name: /Edit|Delete|Remove rules/ })).toHaveCount(0);
  await inspect(page, 'admin-term-archived');
  await page.goto(`/admin/courses/${id(1)}`);
  await expect(page.getByText('This course is read-only')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Roster' })).toContainText(student);
  await expect(page.getByRole('button', { name: /Edit|Remove|Cancel|Enroll|Swap|Drop/ })).toHaveCount(0);

  await page.goto('/admin');
  await page.getByLabel('Working term').selectOption('OLD');
  await expect(page.locator('.stats').getByRole('definition').first()).toHaveText('2confirmed seats');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export term' }).click();
  const lines = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n');
  expect(lines.slice(1).map((line) => line.split(',')[0])).toEqual([id(1), id(11)]);

  await visit(student, '/my-courses');
  await expect(page.getByText('No courses yet')).toBeVisible();
  await page.getByText('Generated OLD').click();
  await expect(page.getByRole('region', { name: 'Past terms' })).toContainText(/GEN 101-1 LEC.*2 courses, 3 credits/);
  await inspect(page, 'past-terms');

  await visit(admin, '/admin/terms/OLD');
  await change(page, 'Unarchive', 'Unarchive term');
  await completed(page);
  await expect(page.getByRole('button', { name: 'Edit Generated OLD' })).toBeVisible();
});

test('only a term with no course can be deleted', async ({ page, office, visit }) => {
  for (const termId of ['USED', 'UNUSED']) await office.send('PUT', `/admin/terms/${termId}`, {});
  await office.course('USED-1', { termId: 'USED' });
  await visit(admin, '/admin/terms/USED');
  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('button', { name: 'Delete term' }).click();
  await expect(page.getByRole('alert')).toContainText('USED');
  await page.goto('/admin/terms/UNUSED');
  await change(page, 'Delete', 'Delete term');
  await expect(page.getByRole('link', { name: 'USED' })).toHaveText(['USED']);
});

test('a changed time shows its clash, and a cancellation says who did not fit', async ({ page, office, visit }) => {
  const id = await makeOffering(office, 'CUT');
  const [moved, left] = [office.student(), office.student()];
  await office.course('CUT-OTHER', { termId: 'CUT' });
  for (const student of [moved, left]) await office.enrollWith(student, id(1), id(11));
  await office.enroll(left, 'CUT-OTHER');
  for (const student of [moved, left]) await office.settled(student);
  await office.send('PATCH', '/courses/CUT-OTHER', {
    meetings: [{ days: ['WED', 'THU'], start: '10:30', end: '12:00' }],
  });

  const clashes = page.getByRole('table', { name: 'Time clashes' }).getByRole('row', { name: left });
  await visit(admin, '/admin/terms/CUT');
  await expect(clashes).toContainText('CUT-OTHER');
  await inspect(page, 'admin-term-clashes');
  await page.goto(`/admin/courses/${id(11)}`);
  await expect(clashes).toContainText('CUT-OTHER');

  await change(page, 'Cancel course', 'Cancel and drop students', {
    Reason: 'The room is flooded',
    'Move students to': id(12),
  });
  await completed(page);
  await expect(
    page.getByRole('table', { name: 'Students who did not fit' }).getByRole('row', { name: left }),
  ).toContainText('CUT-OTHER');
  await expect(page.getByText('This course is removed')).toBeVisible();
  await inspect(page, 'admin-cancelled');
  await expect.poll(() => office.statuses(moved)).toEqual({ [id(1)]: 'CONFIRMED', [id(12)]: 'CONFIRMED' });
});
