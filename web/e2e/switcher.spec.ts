import type { Page } from '@playwright/test';
import { change } from './support/change';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

// Far from the campuses below.
test.use({ timezoneId: 'America/Los_Angeles' });

const switcher = (page: Page) => page.getByLabel('Working term');
const field = (page: Page, label: string) => page.getByRole('dialog').getByLabel(label, { exact: true });
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

test('the working term follows staff from page to page, and presets forms and imports', async ({
  page,
  office,
  visit,
}) => {
  for (const termId of ['HERE', 'THERE']) {
    await office.send('PUT', `/admin/terms/${termId}`, { name: `Generated ${termId}` });
    await office.course(`${termId}-1`, { termId, code: `${termId} 100`, section: '1' });
  }
  await visit(admin, '/admin');
  await switcher(page).selectOption({ label: 'Generated HERE' });
  await link(page, 'Courses').click();
  await expect(page.getByRole('table', { name: 'Courses' }).locator('.named small')).toHaveText(['HERE 100-1']);
  await page.getByRole('button', { name: 'Add course' }).click();
  await expect(field(page, 'Term')).toHaveValue('HERE');
  await page.keyboard.press('Escape');

  await link(page, 'Generated course HERE-1').click();
  await expect(page).toHaveURL('/admin/courses/HERE-1?term=HERE');
  await page.reload();
  await switcher(page).selectOption('THERE');
  await expect(page).toHaveURL('/admin/courses?term=THERE');
  await link(page, 'Import').click();
  await expect(page.getByLabel('Term', { exact: true })).toHaveValue('THERE');
  await page.getByRole('button', { name: 'Completions' }).click();
  await expect(page.getByLabel('Term', { exact: true }), 'completions are of past terms').toHaveValue('');

  await link(page, 'Terms').click();
  await link(page, 'Generated HERE').click();
  await expect(switcher(page)).toHaveValue('HERE');
  await switcher(page).selectOption('THERE');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Generated THERE');

  await page.setViewportSize({ width: 320, height: 740 });
  await expect(link(page, 'Audit trail')).toBeHidden();
  await page.getByRole('button', { name: 'Menu' }).click();
  await inspect(page, 'admin-menu');
  await link(page, 'Audit trail').click();
  await expect(link(page, 'Audit trail')).toBeHidden();
  await page.getByRole('button', { name: 'Show all terms' }).click();
  await expect(page).toHaveURL('/admin/audit');
});

test('an instructor narrows their courses to a term', async ({ page, office, visit }) => {
  const userId = await office.user('TWO-TERMS', { role: 'STAFF' });
  for (const termId of ['EARLY', 'LATE']) {
    await office.send('PUT', `/admin/terms/${termId}`, {});
    await office.course(`${termId}-1`, { termId, instructors: [{ name: 'Generated Teacher', userId }] });
  }
  await visit(userId, '/teaching');
  await switcher(page).selectOption('LATE');
  await link(page, 'Generated course LATE-1').click();
  await page.locator('.back').click();
  await expect(page.getByRole('table').getByRole('link')).toHaveText(['Generated course LATE-1']);
});

test('the checklist leads from no term to an open one, and then goes', async ({ page, office, visit }) => {
  const step = (name: string) =>
    page.locator('.checklist li').filter({ has: page.locator('strong', { hasText: name }) });
  const tick = (name: string) => step(name).getByRole('img').first();
  const load = async (name: string, ...lines: string[]) => {
    await link(page, name).click();
    const buffer = Buffer.from(lines.join('\n'));
    await page.locator('input[type=file]').setInputFiles({ name: 'generated.csv', mimeType: 'text/csv', buffer });
    await page.getByRole('button', { name: /^Import \d/ }).click();
    await link(page, 'Back to the checklist').click();
  };
  await visit(admin, '/admin?term=FRESH');
  await expect(tick('The term')).toHaveAccessibleName('To do');
  await change(page, 'Add term', 'Save term', {
    Name: 'Generated Fresh',
    'Campus time zone': 'America/New_York',
    'First day': '2099-01-12',
    'Last day': '2099-05-01',
  });
  await expect(tick('The term')).toHaveAccessibleName('Done');
  await expect(tick('Sections')).toHaveAccessibleName('To do');
  await inspect(page, 'admin-checklist');

  await load('Import sections', 'CRN,Subject,Catalog Number,Title,Units,Capacity', '701,GEN,700,Generated Tides,3,5');
  await expect(step('Sections')).toContainText('1 section in the catalog');
  await expect(page.getByText('Students can enroll already')).toBeVisible();
  await load('Import students', 'userId,username,email', 'FRESH-1,Generated Fresher,fresh-1@example.edu');
  await load('Import completions', 'Student Id,Code,Grade', 'FRESH-1,GEN 10,A');
  await expect(tick('Records')).toHaveAccessibleName('Done');

  await page.getByRole('button', { name: 'Set the opening' }).click();
  await page.getByLabel('Open it now').check();
  await page.getByRole('button', { name: 'Save opening time' }).click();
  await expect(page.locator('.checklist')).toHaveCount(0);
  await expect(page.getByText('Generated Fresh. Registration is open.')).toBeVisible();
  await office.enroll('FRESH-1', 'FRESH:701');
});

test('times are typed and shown in the term’s zone, and one that it skips is refused', async ({
  page,
  office,
  visit,
}) => {
  const student = office.student();
  await office.send('PUT', '/admin/terms/ZONED', { timeZone: 'America/New_York' });
  await office.course('ZONED-1', { termId: 'ZONED', reserves: [{ tag: 'Music', seats: 1 }] });
  const type = async (opener: string, label: string, action: string, fill?: () => Promise<void>) => {
    await page.getByRole('button', { name: opener, exact: true }).click();
    await fill?.();
    const save = page.getByRole('dialog').getByRole('button', { name: action, exact: true });
    await field(page, label).fill('2031-03-09T02:30');
    await save.click();
    await expect(field(page, label)).toHaveAccessibleDescription(
      new RegExp(`“${label}” does not exist in America/New_York`),
    );
    await field(page, label).fill('2031-03-09T08:00');
    await save.click();
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  const [instant, shown] = ['2031-03-09T12:00:00Z', /Mar 9, 2031, 8:00\sAM EDT/];
  const panel = (name: string) => page.getByRole('region', { name, exact: true });

  await visit(admin, '/admin/terms/ZONED');
  await type('Edit ZONED', 'Registration opens', 'Save term');
  await expect(panel('Dates and rules')).toContainText(shown);
  expect(await office.send('GET', '/admin/terms/ZONED')).toMatchObject({ opensAt: instant });

  await page.goto(`/admin/users/${student}`);
  await type(`Edit ${student} in ZONED`, 'Opening time', 'Save');
  await expect(panel('Rules by term')).toContainText(shown);
  expect(await office.send('GET', `/admin/terms/ZONED/students/${student}`)).toMatchObject({ opensAt: instant });

  await page.goto('/admin/courses/ZONED-1');
  await type('Edit', 'Until', 'Save course');
  await expect(panel('Details')).toContainText(shown);
  expect(await office.send('GET', '/courses/ZONED-1')).toMatchObject({ reserves: [{ until: instant }] });

  await type('Grant a permit', 'Expires', 'Grant permit', async () => {
    await field(page, 'Student id').fill(student);
    await field(page, 'Consent').check();
    await field(page, 'Reason').fill('Auditioned');
  });
  await expect(panel('Permits')).toContainText(shown);
  expect(await office.send('GET', `/users/${student}/permits`)).toMatchObject([{ expiresAt: instant }]);
});
