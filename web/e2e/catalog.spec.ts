import { admin } from './support/office';
import { expect, test } from './support/test';

test('the catalog searches and filters while signed out, and keeps its state in the URL', async ({
  page,
  office,
  visit,
}) => {
  await office.course('FIND-1', { courseName: 'Zymurgy at 100%', department: 'Brewing' });
  await office.course('FIND-2', { courseName: 'Zymurgy for None', department: 'Brewing', totalCapacity: 0 });
  await office.course('FIND-3', { courseName: 'Zymurgy Elsewhere' });
  await visit(null, '/');
  const rows = page.getByRole('list', { name: 'Courses' }).getByRole('listitem');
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
  await page.route('**/courses/search*', (route) => route.fulfill({ status: 500 }));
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

test('a student’s first load is under 150 KB, with no admin code', async ({ page, office, visit }) => {
  await visit(office.student(), '/');
  await expect(page.getByRole('button', { name: 'Enroll' })).toHaveCount(20);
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
  expect(total).toBeLessThan(150_000);
});
