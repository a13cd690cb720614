import type { Page } from '@playwright/test';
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
    'Code,Title,Dept,Credits,Teacher',
    'SEEN 2,Glazes,Art,1-4,Ames',
    'SEEN 1,Clay,,4,Bell',
  );
  await expect(page.getByRole('alert')).toContainText('“Default capacity” above');
  await page.getByLabel('Default capacity').fill('12');

  const rows = page.getByRole('table', { name: 'Sample rows' }).getByRole('row');
  await expect(rows.nth(1)).toContainText('Department: Ceramics → Cleared');
  await expect(rows.nth(2)).toContainText('Capacity: 12');
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText('credits range from 1 to 4');
  await expect(preview).toContainText('1 column not usedTeacher');
  await page.getByRole('button', { name: 'Import 2 changes' }).click();
  await expect(page.getByText('seen.csv is imported')).toBeVisible();
  expect(await office.send('GET', '/courses/SEEN-2')).toHaveProperty('totalCapacity', 12);
});

test("a second file does not take the first one's options", async ({ page, office, visit }) => {
  await office.send('PUT', '/admin/terms/FIRST', {});
  await visit(admin, '/admin/import?term=FIRST');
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
