import { readFileSync } from 'node:fs';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

test('a roster is searched, sorted and printed whole, and its file keeps the waitlist’s order', async ({
  page,
  office,
  visit,
}) => {
  const accented = await office.user('LIST-1', { username: 'Ábalos (generated)' });
  const seated = [accented, ...Array.from({ length: 26 }, office.student)];
  const waiting = [
    await office.user('LIST-3', { username: 'Generated Zed' }),
    await office.user('LIST-2', { username: 'Generated Abe' }),
  ];
  await office.course('LIST', { totalCapacity: seated.length });
  await Promise.all(seated.map((student) => office.enroll(student, 'LIST')));
  for (const student of waiting) await office.enroll(student, 'LIST', true);

  await visit(admin, '/admin/courses/LIST');
  const rows = page.getByRole('table', { name: 'Roster' }).locator('tbody tr:visible');
  await expect(page.getByRole('table', { name: 'Waitlist' })).toContainText(/Zed.*Abe/);
  await expect(page.getByText('25 of 27')).toBeVisible();
  await expect(rows).toHaveCount(25);
  await expect(rows.first()).toContainText('Ábalos');
  await page.emulateMedia({ media: 'print' });
  await expect(rows).toHaveCount(27);
  await expect(page.getByRole('button')).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });
  await page.getByLabel('Search the roster').fill('generated abalos');
  await expect(rows).toHaveCount(1);
  await inspect(page, 'admin-roster');
  await page.getByLabel('Search the roster').fill('no such name');
  await expect(page.getByText('Nobody matches this search.')).toBeVisible();

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const lines = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n');
  const ids = lines.map((line) => line.split(',')[1]);
  expect([ids[1], ...ids.slice(-2)]).toEqual([accented, ...waiting]);
});
