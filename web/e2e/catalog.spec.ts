import type { Page } from '@playwright/test';
import { inspect } from './support/inspect';
import { makeOffering } from './support/offering';
import { admin } from './support/office';
import { expect, test } from './support/test';

const cards = (page: Page) => page.getByRole('list', { name: 'Courses' }).locator('> li');

test('the catalog searches and filters while signed out, and keeps its state in the URL', async ({
  page,
  office,
  visit,
}) => {
  await office.course('FIND-1', { courseName: 'Zymurgy at 100%', department: 'Brewing' });
  await office.course('FIND-2', { courseName: 'Zymurgy for None', department: 'Brewing', totalCapacity: 0 });
  await office.course('FIND-3', { courseName: 'Zymurgy Elsewhere' });
  await visit(null, '/');
  const rows = cards(page);
  await expect(rows).toHaveCount(20);
  await page.getByRole('searchbox').pressSequentially('zymurgy');
  await expect(rows).toHaveCount(3);
  await page.getByLabel('Department').selectOption('Brewing');
  await expect(rows).toHaveCount(2);
  await page.getByLabel('Open seats only').check();
  await page.getByRole('searchbox').fill('at 100%');
  await page.reload();
  await expect(page.getByRole('searchbox')).toHaveValue('at 100%');
  await expect(page.getByLabel('Open seats only')).toBeChecked();
  await expect(rows).toHaveText([/Zymurgy at 100%.*4 credits.*10 of 10 left/]);
  await page.getByRole('searchbox').fill('for none');
  await expect(page.getByText('No courses match')).toBeVisible();
});

test('a student narrows a term to what fits and what they may take, and comes back to it', async ({
  page,
  office,
  visit,
}) => {
  const id = await makeOffering(office, 'NARROW');
  const student = await office.user('NARROW-STUDENT');
  const course = (name: string, details: Parameters<typeof office.course>[1]) =>
    office.course(`NARROW-${name}`, { termId: 'NARROW', ...details });
  await course('HELD', { code: 'GEN 10', meetings: [{ days: ['MON'], start: '10:30', end: '12:00' }] });
  await course('TWIN', { code: 'GEN 301', poolId: 'NARROW' });
  await course('HARD', {
    code: 'GEN 300',
    poolId: 'NARROW',
    reserves: [{ tag: 'Music', seats: 4 }],
    prerequisites: { all: [{ code: 'GEN 10', concurrent: true }, { any: [{ code: 'GEN 20' }, { code: 'GEN 21' }] }] },
  });
  await office.enroll(student, 'NARROW-HELD');
  await visit(student, '/?term=NARROW&q=narrow');
  await expect(cards(page)).toHaveText([/GEN 10.*Confirmed/, /GEN 101.*3–5 credits.*5 sections/, /GEN 300/, /GEN 301/]);
  const sections = page.getByRole('list', { name: 'Sections of GEN 101' }).getByRole('listitem');
  await expect(sections).toHaveCount(3);
  await page.getByRole('button', { name: 'Show 2 more sections' }).click();
  await expect(sections).toHaveCount(5);
  const week = page.getByRole('complementary', { name: 'My week' });
  await sections.first().hover();
  await expect(week).toContainText(/GEN 101-1 LEC.*Preview, clashes with GEN 10/);

  // The first lecture clashes, and its labs are of no use without it.
  await page.getByLabel('Fits my week').check();
  await expect(sections).toHaveText([/^2 LEC/, /^21 LAB/]);
  await page.getByLabel('I can take this').check();
  await expect(cards(page)).toHaveText([/GEN 10/, /GEN 101/, /GEN 301/]);
  for (const day of ['Tue', 'Fri']) await page.getByRole('button', { name: day, exact: true }).click();
  await page.getByLabel('Earliest start').selectOption('10:00');
  await expect(cards(page)).toHaveText([/GEN 101/]);
  const address = page.url();
  await page.getByRole('link', { name: '21 LAB' }).click();
  await expect(page).toHaveURL(`/courses/${id(21)}`);
  await expect(page.getByRole('heading', { level: 3 })).toHaveText([/LEC.*A/, /LAB.*A/, /LEC.*B/, /LAB.*B/]);
  await expect(page.locator('[aria-current=true]')).toContainText(/Generated Teacher 21.*Hall 21.*This section/);
  await inspect(page, 'offering');
  await page.getByRole('main').getByRole('link', { name: 'Catalog' }).click();
  await expect(page).toHaveURL(address);

  // The screen is now a phone's.
  await expect(page.getByLabel('Fits my week')).toBeHidden();
  await page.getByRole('button', { name: 'Filters, 4 on' }).click();
  await expect(page.getByLabel('Fits my week')).toBeChecked();
  await week.getByRole('button', { name: 'My week' }).click();
  await page.getByRole('link', { name: '21 LAB' }).focus();
  await expect(week).toContainText(/GEN 101-21 LAB.*Preview/);
  await inspect(page, 'catalog-narrowed');

  await page.goto('/courses/NARROW-HARD');
  await expect(page.getByRole('region', { name: 'Who may take it' }).locator('li > p')).toHaveText([
    /^Met: GEN 10.*You have a seat in it/,
    'Not met: One of',
    'Not met: GEN 20',
    'Not met: GEN 21',
    'Reserved: 4 seats for Music',
  ]);
  await expect(page.getByRole('link', { name: 'GEN 301' })).toBeVisible();
  await inspect(page, 'course-prerequisites');
});

test('the demo sign-in refuses an unknown id, returns to the page, and signs out', async ({ page, office, visit }) => {
  await visit(null, '/my-courses');
  await page.getByRole('banner').getByRole('link', { name: 'Sign in' }).click();
  await expect(page.getByText('This is a demo sign-in')).toBeVisible();
  await page.getByLabel('User id').fill('NOBODY');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('No active user has the id NOBODY.');
  await page.getByLabel('User id').fill(office.student());
  await page.keyboard.press('Enter');
  await expect(page.getByText('No courses yet')).toBeVisible();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('banner').getByRole('link', { name: 'Sign in' })).toBeVisible();
});

test('a catalog that fails to load says so, and loads when asked again', async ({ page, visit }) => {
  await page.route('**/catalog/offerings*', (route) => route.fulfill({ status: 500 }));
  await visit(null, '/');
  await expect(page.getByRole('alert')).toContainText('This did not load');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('list', { name: 'Courses' })).toBeVisible();
});

test('markup in a name stays text, and an awkward id survives the URL', async ({ page, office, visit }) => {
  const [name, id] = ['<img src=x onerror=alert(1)>', 'A/B 5%2F?#é'];
  await office.course(id, { courseName: name, description: name });
  await visit(office.student(), '/?q=onerror');
  await page.getByRole('link', { name }).click();
  await page.reload();
  await expect(page.getByRole('heading', { name })).toBeVisible();
  await page.getByRole('button', { name: 'Enroll' }).click();
  await expect(page.getByText('Confirmed')).toBeVisible();
  await page.goto('/my-courses');
  await expect(page.getByRole('link', { name })).toBeVisible();
  await visit(admin, `/admin/courses/${encodeURIComponent(id)}`);
  await expect(page.getByRole('heading', { name })).toBeVisible();
  await expect(page.getByRole('table', { name: 'Roster' })).toBeVisible();
  await expect(page.getByRole('main').locator('img')).toHaveCount(0);
});

test('a student’s first load is under 170 KB, with no admin code', async ({ page, office, visit }) => {
  await visit(office.student(), '/');
  await expect(page.getByRole('button', { name: 'Enroll' }).first()).toBeVisible();
  const files = await page.evaluate(async () => {
    await document.fonts.ready;
    const entries = [
      ...performance.getEntriesByType('navigation'),
      ...performance.getEntriesByType('resource'),
    ] as PerformanceResourceTiming[];
    return entries
      .filter(({ initiatorType }) => initiatorType !== 'fetch')
      .map(({ name, encodedBodySize }) => ({ name, bytes: encodedBodySize }));
  });
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  console.log(`A student's first load is ${total} bytes in ${files.length} files.`);
  expect(files.filter(({ name }) => name.endsWith('.js'))).toHaveLength(1);
  expect(files.filter(({ bytes }) => bytes === 0)).toEqual([]);
  expect(total).toBeLessThan(170_000);
});
