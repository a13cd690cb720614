import type { components } from '../src/api/schema';
import { inspect } from './support/inspect';
import { makeOffering } from './support/offering';
import { expect, test } from './support/test';

type Schemas = components['schemas'];

test('a list of codes becomes a week around a held seat, and then the plan', async ({ page, office, visit }) => {
  const termId = 'WEEKS';
  const student = office.student();
  const id = await makeOffering(office, termId);
  const make = (
    courseId: string,
    code: string,
    day: Schemas['Meeting']['days'][number],
    hour: string,
    totalCapacity = 10,
  ) =>
    office.course(courseId, {
      termId,
      code,
      section: courseId.slice(-1),
      totalCapacity,
      meetings: [{ days: [day], start: `${hour}:00`, end: `${hour}:50` }],
    });
  await make('HELD-1', 'GEN 200', 'WED', '10');
  await make('MATH-1', 'GEN 300', 'MON', '08');
  await make('MATH-2', 'GEN 300', 'MON', '13');
  await make('MATH-3', 'GEN 300', 'MON', '11', 1);
  await make('ONLY-1', 'GEN 400', 'FRI', '14');
  await make('ALSO-1', 'GEN 500', 'FRI', '14');
  await office.enroll(student, 'HELD-1');
  const other = office.student();
  await office.enroll(other, 'MATH-3');
  await office.settled(other);
  const cart = `/users/${student}/carts/${termId}`;
  await office.send('PUT', cart, { items: [{ courseId: 'MATH-1', waitlist: true }] }, student);
  const saved = async () => (await office.send<{ items: Schemas['CartItem'][] }>('GET', cart)).items;

  await visit(student, `/plan?term=${termId}`);
  const codes = page.getByLabel('Course codes');
  const suggest = page.getByRole('button', { name: 'Suggest weeks' });
  await expect(codes).toHaveValue('GEN 300');
  await codes.fill('GEN 300 gen101, GEN 200\nGEN 999');
  await page.getByLabel('First class').selectOption('09:00');
  await page.getByLabel('Free day').selectOption('FRI');
  await suggest.click();
  await expect(page.getByText('Not offered in this term: GEN 999')).toBeVisible();
  await expect(page.getByText('You have a seat in GEN 200 already')).toBeVisible();
  const best = page.getByRole('article', { name: 'Option 1' });
  await expect(best).toContainText('GEN 300-2 · GEN 101-1 LEC · GEN 101-12 LAB');
  await expect(best).toContainText('Nothing before 9 AM');
  await expect(page.getByRole('article').filter({ hasText: 'Fri is not free' })).not.toHaveCount(0);

  await best.getByRole('button', { name: 'Use this week' }).click();
  await expect.poll(saved).toEqual([
    { courseId: 'MATH-2', waitlist: true },
    { courseId: id(1), with: [id(12)] },
  ]);
  const check = await office.send<{ items: { outcome: string }[] }>(
    'POST',
    '/checkouts/check',
    { items: await saved() },
    student,
  );
  expect(check.items.map(({ outcome }) => outcome)).toEqual(['CONFIRMED', 'CONFIRMED']);
  await inspect(page, 'suggest');
  await best.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(saved).toEqual([{ courseId: 'MATH-1', waitlist: true }]);

  await codes.fill('GEN 400, GEN 101, GEN 500');
  await suggest.click();
  await expect(page.getByText('GEN 400 and GEN 500 can’t be taken together')).toBeVisible();
});
