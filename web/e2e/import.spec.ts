import type { Page } from '@playwright/test';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

const choose = (page: Page, name: string, ...lines: string[]) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) });

test('a preview shows what a file clears, guesses and leaves unread', async ({ page, office, visit }) => {
  await office.course('SEEN-1', { department: 'Ceramics' });
  await visit(admin, '/admin/import');
  await choose(
    page,
    'seen.csv',
    'Code,Title,Dept,Credits,Teacher,Start Time,End Time',
    'SEEN 2,Glazes,Art,1-4,Ames,09:00,09:50',
    'SEEN 1,Clay,,4,Bell,10:00,10:50',
  );
  await expect(page.getByRole('alert')).toContainText('“Default capacity” above');
  await page.getByLabel('Default capacity').fill('12');

  const rows = page.getByRole('table', { name: 'Sample rows' }).getByRole('row');
  await expect(rows.nth(1)).toContainText('Department: Ceramics → Cleared');
  await expect(rows.nth(2)).toContainText('Capacity: 12');
  await expect(rows.nth(2)).toContainText('Most credits: 4');
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText('no meetings are read');
  await expect(preview).toContainText(/not used.*Teacher/);
  await page.getByRole('button', { name: 'Import 2 changes' }).click();
  await expect(page.getByText('seen.csv is imported')).toBeVisible();
  expect(await office.send('GET', '/courses/SEEN-2')).toHaveProperty('totalCapacity', 12);
});

test("a second file does not take the first one's options", async ({ page, office, visit }) => {
  await office.send('PUT', '/admin/terms/FIRST', {});
  await visit(admin, '/admin/import');
  await page.getByLabel('Term', { exact: true }).selectOption('FIRST');
  await page.getByLabel('Text encoding').selectOption('windows-1252');
  await choose(page, 'first.csv', 'Code,Title,Seats', 'NEXT 1,Clay,5');
  const samples = page.getByRole('table', { name: 'Sample rows' });
  await expect(samples).toContainText('Term: FIRST');
  await choose(page, 'second.csv', 'Code,Title,Seats', 'NEXT 2,Céramique,5');
  await expect(samples).toContainText('Céramique');
  await expect(samples).not.toContainText('FIRST');
});

test('an import whose answer is lost can be repeated', async ({ page, visit }) => {
  await visit(admin, '/admin/import');
  await choose(page, 'lost.csv', 'Code,Seats', 'LOST 1,5');
  await page.route(/import\/courses\?dryRun=false/, (route) => route.abort(), { times: 1 });
  await page.getByRole('button', { name: 'Import 1 change' }).click();
  await expect(page.getByRole('alert')).toContainText('It is not known whether');
  await page.getByRole('button', { name: 'Import 1 change' }).click();
  await expect(page.getByText('lost.csv is imported')).toBeVisible();
});

test('a section file shows what was inferred, and its enrollments show the refused rows', async ({
  page,
  office,
  visit,
}) => {
  await office.send('PUT', '/admin/terms/FILED', {});
  await visit(admin, '/admin/import?kind=sections&term=FILED');
  await choose(
    page,
    'schedule.csv',
    'CRN,Subject,Catalog Number,Section,Component,Title,Units,Days,Capacity,Cross List Id,Colour',
    '501,GEN,200,1,Lecture,Generated Optics,3,MoWe 9:00am - 9:50am,1,,Red',
    '502,GEN,200,11,Laboratory,Generated Optics,0,Tu 9:00am - 9:50am,5,,Red',
    '503,GEN,300,1,Seminar,Generated Myths,3,Fr 9:00am - 9:50am,5,X1,Blue',
    '504,ALT,300,1,Seminar,Generated Myths,3,Fr 9:00am - 9:50am,5,X1,Blue',
  );
  const inferred = page.getByRole('region', { name: 'What was inferred' });
  await inferred.getByText('taken together: 1').click();
  await expect(inferred.getByText('GEN 200')).toBeVisible();
  await expect(inferred).toContainText('share their seats: 1');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('1 column not usedColour');
  await inspect(page, 'admin-import-sections');
  await page.getByRole('button', { name: 'Import 4 changes' }).click();
  await expect(page.getByText('schedule.csv is imported')).toBeVisible();

  const [first, second] = [office.student(), office.student()];
  await page.goto('/admin/import?kind=enrollments&term=FILED');
  await choose(
    page,
    'seats.csv',
    'Student Id,CRN',
    `${first},501`,
    `${first},502`,
    `${second},501`,
    `${second},502`,
    'NOBODY,503',
  );
  await expect(page.getByText('3 rows would be refused')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Courses with too few seats' })).toContainText('GEN 200-1');
  await inspect(page, 'admin-import-enrollments');
  expect(await office.statuses(first)).toEqual({});
  await page.getByRole('button', { name: 'Import 2 changes' }).click();
  const workflow = page.getByRole('region', { name: 'Import of enrollments' });
  await expect(workflow.getByRole('status')).toContainText(/Completed.*2 enrolled.*3 refused/);
  await page.reload();
  await expect(workflow.getByRole('row', { name: 'NOBODY' }).getByRole('cell').first()).toHaveText('6');
  await inspect(page, 'admin-import-workflow');
  await expect.poll(() => office.statuses(first)).toEqual({ 'FILED:501': 'CONFIRMED', 'FILED:502': 'CONFIRMED' });
});

test('completions go in, and a file of holds replaces only its own source’s', async ({ page, office, visit }) => {
  const [paid, owing] = [await office.user('FILE-PAID'), await office.user('FILE-OWING')];
  // No other test has holds from the boathouse, which the file would lift too.
  for (const source of ['boathouse', 'housing'])
    await office.send('POST', `/admin/users/${paid}/holds`, { source, reason: 'Unpaid fine' });
  await visit(admin, '/admin/import?kind=holds');
  await choose(page, 'fines.csv', 'Student Id,Reason', `${owing},Lost book`);
  await expect(page.getByText('Name the source')).toBeVisible();
  await page.getByLabel('Source', { exact: true }).fill('boathouse');
  await page.getByLabel('Replace: lift').check();
  await expect(page.getByRole('row', { name: paid })).toHaveText(/Removes: boathouse, every term: Unpaid fine$/);
  await inspect(page, 'admin-import-holds');
  await page.getByRole('button', { name: 'Import 2 changes' }).click();
  await expect(page.getByText('fines.csv is imported')).toBeVisible();
  expect(await office.send('GET', `/users/${paid}/holds`)).toMatchObject([{ source: 'housing' }]);

  await page.getByRole('button', { name: 'Completions' }).click();
  await expect(page.getByLabel('Replace: the')).not.toBeChecked();
  await choose(page, 'grades.csv', 'Student Id,Code,Grade', `${owing},GEN 10,B+`, `${owing},GEN 20,`);
  await expect(page.getByRole('table', { name: 'Sample rows' })).toContainText('GEN 10 B+');
  await page.getByRole('button', { name: /^Import \d/ }).click();
  await expect(page.getByText('grades.csv is imported')).toBeVisible();
  await page.goto(`/admin/users/${owing}`);
  await expect(page.getByRole('table', { name: 'Completions' })).toContainText(/GEN 10.*B\+.*GEN 20.*In progress/);
  await inspect(page, 'admin-student-record');
  await page.goto(`/admin/audit?user=${owing}`);
  await page.getByLabel('Kind of subject').selectOption('Hold');
  await expect(page.getByRole('table', { name: 'Audit trail' }).getByRole('strong')).toHaveText(['Place hold']);
  await visit(owing, '/my-courses');
  await page.getByText('Completions', { exact: true }).click();
  await expect(page.getByRole('list', { name: 'Completions' })).toContainText('GEN 10B+');
});
