import { readFileSync } from 'node:fs';
import { inspect } from './support/inspect';
import { makeOffering } from './support/offering';
import { admin } from './support/office';
import { expect, test } from './support/test';

const dates = { startsOn: '2037-01-12', endsOn: '2037-05-01', timeZone: 'America/New_York' };

test('a student gets a calendar address, replaces it and turns it off', async ({ page, office, visit }) => {
  const id = await makeOffering(office, 'CAL');
  const student = office.student();
  await office.enrollWith(student, id(1), id(11));
  await expect.poll(() => office.send('GET', `/users/${student}/calendar`)).toHaveProperty('warnings');
  await visit(student, '/my-courses');
  await page.getByRole('link', { name: 'Add to calendar' }).click();
  await expect(page.getByText('Some courses have no dates yet')).toBeVisible();
  await inspect(page, 'calendar-undated');

  await office.send('PUT', '/admin/terms/CAL', dates);
  await page.getByRole('button', { name: 'Get my address' }).click();
  const address = page.getByLabel('Your calendar’s address');
  const first = await address.inputValue();
  expect(await (await page.request.get(first)).text()).toContain('LOCATION:Hall 11');
  await inspect(page, 'calendar-address');

  await page.getByRole('button', { name: 'Get a new address' }).click();
  await page.getByRole('button', { name: 'Replace it' }).click();
  await expect(address).not.toHaveValue(first);
  const second = await address.inputValue();
  expect((await page.request.get(first)).status()).toBe(404);

  await page.reload();
  await page.getByRole('button', { name: 'Turn off' }).click();
  await expect(address).toHaveCount(0);
  await inspect(page, 'calendar-turning-off');
  await page.getByRole('button', { name: 'Turn it off' }).click();
  await expect(page.getByRole('button', { name: 'Get my address' })).toBeVisible();
  expect((await page.request.get(second)).status()).toBe(404);
});

test('a term is exported for learning systems', async ({ page, office, visit }) => {
  await makeOffering(office, 'LMS');
  await visit(admin, '/admin/terms/LMS');
  await expect(page.getByText('For OneRoster, the term needs a first and a last day')).toBeVisible();
  await office.send('PUT', '/admin/terms/LMS', dates);
  await page.reload();
  for (const [button, name, file] of [
    ['Export for Canvas', 'LMS-canvas.zip', 'sections.csv'],
    ['Export as OneRoster', 'LMS-oneroster.zip', 'manifest.csv'],
  ] as const) {
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: button }).click();
    expect((await download).suggestedFilename()).toBe(name);
    expect(readFileSync(await (await download).path(), 'latin1')).toContain(file);
  }
  await inspect(page, 'admin-term-exports');
});
