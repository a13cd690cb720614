import { inspect } from './support/inspect';
import { admin, type Office } from './support/office';
import { expect, test } from './support/test';

/** Two new students who wait for a new course, and the way to free its seat. */
async function queue(office: Office, courseId: string, details: Parameters<Office['course']>[1]) {
  const [holder, first, second] = [office.student(), office.student(), office.student()];
  await office.course(courseId, { totalCapacity: 1, ...details });
  for (const student of [holder, first, second]) await office.enroll(student, courseId, true);
  return { first, second, free: () => office.drop(holder, courseId) };
}

test('an offer counts down by the server’s clock, and is declined or accepted', async ({ page, office, visit }) => {
  const { first, second, free } = await queue(office, 'OFFER-1', {
    offerHours: 2,
    meetings: [{ days: ['MON', 'WED'], start: '10:00', end: '10:50' }],
  });
  await page.clock.install({ time: Date.now() + 5 * 3_600_000 });
  await visit(first, '/my-courses');
  await expect(page.getByText('Waitlisted #1')).toBeVisible();
  await free();
  await expect(page.getByRole('timer')).toHaveText(/^01:5\d:\d\d$/);
  await expect(page.getByText('Seat offered')).toBeVisible();
  await inspect(page, 'offer');
  await page.getByRole('button', { name: 'Decline OFFER-1' }).click();
  await page.getByRole('button', { name: 'Decline offer', exact: true }).click();
  await expect(page.getByText('No courses yet')).toBeVisible();
  await expect.poll(() => office.statuses(second)).toEqual({ 'OFFER-1': 'OFFERED' });

  await visit(admin, '/admin/courses/OFFER-1');
  const offers = page.getByRole('table', { name: 'Offers' });
  await expect(offers).toContainText(second);
  await inspect(page, 'offers-roster');

  await visit(second, '/courses/OFFER-1');
  await expect(page.getByRole('timer')).toBeVisible();
  await inspect(page, 'offer-course');
  await page.getByRole('button', { name: 'Accept OFFER-1' }).click();
  await expect(page.getByText('Confirmed')).toBeVisible();
  await expect(page.getByRole('timer')).toHaveCount(0);
});

test('a refusal leaves the offer open, until it runs out', async ({ page, office, visit }) => {
  const { first, free } = await queue(office, 'OFFER-2', { offerHours: 0.5 });
  await free();
  await expect.poll(() => office.statuses(first)).toEqual({ 'OFFER-2': 'OFFERED' });
  await office.send('PATCH', '/courses/OFFER-2', { consent: true });
  await page.clock.install();
  await visit(first, '/?q=OFFER-2');
  await page.getByRole('button', { name: 'Accept OFFER-2' }).click();
  await expect(page.getByRole('alert')).toContainText('consent');
  await expect(page.getByRole('timer')).toBeVisible();

  // The page would otherwise learn that the server's clock has not jumped too.
  await page.route('**/api/v1/me', () => undefined);
  await page.clock.fastForward('31:00');
  await expect(page.getByText('The offer has run out')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Accept OFFER-2' })).toHaveCount(0);
});

test('staff set the hours on a term and a course', async ({ page, office, visit }) => {
  await office.send('PUT', '/admin/terms/OFFERS', {});
  await office.course('OFFER-3', { termId: 'OFFERS' });
  const edit = async (kind: string, field: string, value: string) => {
    await page.getByRole('button', { name: /^Edit/ }).first().click();
    await page.getByRole('dialog').getByLabel(field).fill(value);
    await page.getByRole('button', { name: `Save ${kind}` }).click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  };
  await visit(admin, '/admin/terms/OFFERS');
  await edit('term', 'Offer hours', '24');
  await edit('term', 'Credit limit', '12');
  expect(await office.send('GET', '/admin/terms/OFFERS')).toMatchObject({ offerHours: 24, maxCredits: 12 });

  await visit(admin, '/admin/courses/OFFER-3');
  await expect(page.getByText('held for 24 hours')).toBeVisible();
  await edit('course', 'Offer hours', '0.25');
  await expect(page.getByText('held for 0.25 hours')).toBeVisible();
});
