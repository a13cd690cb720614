import type { Page } from '@playwright/test';
import { change } from './support/change';
import { inspect } from './support/inspect';
import { makeOffering } from './support/offering';
import { admin } from './support/office';
import { expect, test } from './support/test';

const top = (page: Page) => page.getByRole('dialog').last();
const press = (page: Page, name: string) => top(page).getByRole('button', { name, exact: true }).click();

test('a student takes a lecture with a lab, changes credits, swaps the lab, and drops both', async ({
  page,
  office,
  visit,
}) => {
  const id = await makeOffering(office, 'LINKED');
  const student = office.student();
  await visit(student, '/?term=LINKED');
  await page.getByRole('button', { name: 'Enroll: GEN 101-1 LEC' }).click();
  await expect(top(page).locator('.choices label')).toHaveText([/101-11 LAB.*Wed.*Hall 11.*10 of 10/, /101-12 LAB/]);
  await expect(top(page).getByRole('button', { name: 'Enroll' })).toBeDisabled();
  await page.getByRole('radio', { name: '101-11' }).check();
  await page.getByLabel('Credits').fill('4');
  await inspect(page, 'pick-sections');

  // The request that a reload takes up has the same choices.
  await page.route('**/api/v1/enrollments', (route) => route.abort());
  await press(page, 'Enroll');
  await expect(page.getByText('Still trying to enroll in GEN 101-1 LEC with GEN 101-11 LAB')).toBeVisible();
  await page.goto('/healthz');
  await page.unrouteAll();
  await page.goto('/my-courses');
  await expect.poll(() => office.statuses(student)).toEqual({ [id(1)]: 'CONFIRMED', [id(11)]: 'CONFIRMED' });
  await expect(page.getByText('4 of 18 credits')).toBeVisible();

  await change(page, 'Credits GEN 101-1 LEC', 'Change credits', { Credits: '5' });
  await expect(page.getByText('5 of 18 credits')).toBeVisible();

  await page.getByRole('button', { name: 'Swap GEN 101-11 LAB' }).click();
  await press(page, 'Swap in: GEN 101-12 LAB');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect.poll(() => office.statuses(student)).toEqual({ [id(1)]: 'CONFIRMED', [id(12)]: 'CONFIRMED' });
  await expect(page.getByText('5 of 18 credits')).toBeVisible();

  await page.getByRole('button', { name: 'Drop GEN 101-12 LAB' }).click();
  await expect(top(page)).toContainText(/A linked section goes with it.*GEN 101-1 LEC/);
  await press(page, 'Drop course');
  await expect(page.getByText('No courses yet')).toBeVisible();
});

test('a second lecture is offered as a swap, which waits for its full lab', async ({ page, office, visit }) => {
  const id = await makeOffering(office, 'SECOND');
  const student = office.student();
  await office.enrollWith(student, id(1), id(11));
  await office.send('PATCH', `/courses/${id(21)}`, { totalCapacity: 0 });
  await visit(student, `/courses/${id(2)}`);
  await page.getByRole('button', { name: 'Enroll: GEN 101-2 LEC' }).click();
  await press(page, 'Join waitlist');
  await expect(page.getByRole('alert')).toContainText('both sections of GEN 101');
  await page.getByRole('button', { name: 'Swap GEN 101-1 LEC and GEN 101-11 LAB for it' }).click();
  await expect(page.getByText('Waitlisted').first()).toBeVisible();

  const meetings = [{ days: ['MON'], start: '10:30', end: '12:00' }];
  for (const courseId of ['SECOND-MOVED', 'SECOND-GONE']) {
    await office.course(courseId, { termId: 'SECOND' });
    await office.enroll(student, courseId);
  }
  await office.settled(student);
  await office.send('PATCH', '/courses/SECOND-MOVED', { meetings });
  await office.send('PATCH', '/courses/SECOND-GONE', { isActive: false });
  await page.goto('/my-courses');
  await expect(page.getByText('You get this along with GEN 101-21 LAB')).toBeVisible();
  await expect(page.getByText('This meets at the same time as GEN 101-1 LEC')).toBeVisible();
  await expect(page.getByRole('listitem').filter({ hasText: 'SECOND-GONE' })).toContainText('Removed from the catalog');
  await inspect(page, 'my-sections');

  await office.send('PATCH', `/courses/${id(21)}`, { totalCapacity: 1 });
  await expect.poll(() => office.statuses(student)).toMatchObject({ [id(2)]: 'CONFIRMED', [id(21)]: 'CONFIRMED' });
  expect(await office.statuses(student)).not.toHaveProperty(id(11));
});

test('staff edit a section without loss, pool it, and enroll and swap a student', async ({ page, office, visit }) => {
  const id = await makeOffering(office, 'STAFFED');
  const student = office.student();
  await office.course('STAFFED-CROSS', { termId: 'STAFFED', poolId: 'SHARED' });
  await visit(admin, '/admin/pools?term=STAFFED');
  await change(page, 'Add pool', 'Save pool', { 'Pool id': 'SHARED', Capacity: '6' });

  const path = `/courses/${id(1)}`;
  const before = await office.send<{ meetings: object[] }>('GET', path);
  await page.goto(`/admin${path}`);
  await expect(page.getByRole('table', { name: 'Other sections' }).getByRole('link')).toHaveCount(4);
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Pool', { exact: true }).fill('SHARED');
  await page.getByLabel('Topic').fill('Salts');
  await page.getByLabel('Ends').fill('11:15');
  await page.getByRole('button', { name: 'Add an instructor' }).click();
  await page.getByLabel('Instructor', { exact: true }).last().fill('Generated Assistant');
  await inspect(page, 'admin-section-form');
  await press(page, 'Save course');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await office.send('GET', path)).toMatchObject({
    ...before,
    updatedAt: expect.any(String),
    availableSeats: 6,
    topic: 'Salts',
    poolId: 'SHARED',
    meetings: [{ ...before.meetings[0], end: '11:15' }],
    instructors: [{ name: 'Generated Teacher 1' }, { name: 'Generated Assistant' }],
  });

  await page.getByRole('button', { name: 'Enroll a student' }).click();
  await page.getByLabel('Student id').fill(student);
  await page.getByRole('radio', { name: '101-12' }).check();
  await page.getByLabel('Credits').fill('5');
  await page.getByLabel('Reason').fill('Needed to graduate');
  await press(page, 'Enroll');
  await expect(page.getByRole('region', { name: 'Shared seats' })).toContainText(/1 of 6 taken.*STAFFED-CROSS/);
  await inspect(page, 'admin-section');

  await page.goto(`/admin/users/${student}`);
  await expect(page.getByRole('row', { name: 'GEN 101-1 LEC' }).getByRole('cell')).toContainText(['STAFFED', '5']);
  await page.getByRole('button', { name: `Swap ${student} out of GEN 101-12 LAB` }).click();
  await page.getByLabel('Course id').fill(id(11));
  await expect(page.getByRole('radio', { name: 'Held now' })).toBeChecked();
  await page.getByLabel('Reason').fill('Works on Thursdays');
  await inspect(page, 'admin-swap');
  await press(page, 'Swap');
  await expect.poll(() => office.statuses(student)).toEqual({ [id(1)]: 'CONFIRMED', [id(11)]: 'CONFIRMED' });

  await page.goto('/admin/pools?term=STAFFED');
  await page.getByRole('button', { name: 'Set capacity of SHARED' }).click();
  await page.getByLabel('Capacity', { exact: true }).fill('0');
  await press(page, 'Save pool');
  await expect(top(page).getByRole('alert')).toContainText('SHARED');
  await page.getByLabel('Capacity', { exact: true }).fill('9');
  await press(page, 'Save pool');
  await expect(page.getByRole('row', { name: 'SHARED' })).toContainText('1 of 9 taken');
  await inspect(page, 'admin-pools');
});
