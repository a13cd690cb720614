import type { Page } from '@playwright/test';
import { change } from './support/change';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

test('an admin says who may take a course, seats one too many, and finds who falls short', async ({
  page,
  office,
  visit,
}) => {
  const [major, extra] = [await office.user('WHO-MAJOR'), office.student()];
  await office.send('PUT', '/admin/terms/WHO', { timeZone: 'America/Chicago' });
  await office.course('WHO-1', { termId: 'WHO', totalCapacity: 1 });
  await visit(admin, '/admin/courses/WHO-1');
  await page.getByRole('button', { name: 'Edit' }).click();
  const click = (name: string) => page.getByRole('button', { name }).click();
  const field = (group: string, label: string) =>
    page.getByRole('group', { name: group, exact: true }).getByLabel(label);
  await click('Add a code to the prerequisites');
  await field('Prerequisite 1', 'Course code').fill('GEN 10');
  await field('Prerequisite 1', 'concurrent').check();
  await click('Add a group to the prerequisites');
  await click('Add a code to group 2');
  await field('Prerequisite 2.1', 'Course code').fill('GEN 20');
  await field('Prerequisite 2.1', 'grade').fill('C-');
  await field('Prerequisite 2.2', 'Course code').fill('GEN 21');
  await click('Add a group to group 2');
  await click('Remove prerequisite 2.3.1');
  await page.getByLabel('Only for').fill('Arts, Music');
  await page.getByLabel('Consent').check();
  await click('Add a reserve');
  await field('Reserve 1', 'for tag').fill('Music');
  await field('Reserve 1', 'Seats').fill('2');
  await field('Reserve 1', 'Until').fill('2099-01-15T09:30');
  await click('Save course');
  await expect(page.getByRole('alert')).toContainText('more than the capacity');
  await inspect(page, 'admin-eligibility-form');
  await field('Reserve 1', 'Seats').fill('1');
  await click('Save course');
  await expect(panel(page, 'Details')).toContainText('1 seat for Music, until Jan 15, 2099, 9:30 AM CST');
  expect(await office.send('GET', '/courses/WHO-1')).toMatchObject({
    prerequisites: {
      all: [{ code: 'GEN 10', concurrent: true }, { any: [{ code: 'GEN 20', minGrade: 'C-' }, { code: 'GEN 21' }] }],
    },
    restrictedTo: ['Arts', 'Music'],
    consent: true,
    reserves: [{ tag: 'Music', seats: 1, until: '2099-01-15T15:30:00Z' }],
  });

  await page.goto(`/admin/users/${major}`);
  await page.getByRole('button', { name: `Edit ${major}`, exact: true }).click();
  await page.getByRole('dialog').getByLabel('Tags').fill('Music');
  await page.getByLabel('Adviser').check();
  await inspect(page, 'admin-user-form');
  await click('Save user');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('group', { name: 'Grants' })).toContainText('Adviser');
  await change(page, 'Enroll in a course', 'Enroll', { 'Course id': 'WHO-1', Reason: 'Needed' });

  await page.goto('/admin/courses/WHO-1');
  await click('Enroll a student');
  await page.getByLabel('Student id').fill(extra);
  await page.getByLabel('Reason').fill('Last term');
  await page.getByLabel('Over capacity').check();
  await page.getByRole('button', { name: 'Enroll', exact: true }).click();
  await expect(page.getByRole('row', { name: extra })).toContainText(`Over capacity, by ${admin}`);
  await expect(page.getByRole('row', { name: major })).toContainText('Reserved for Music');
  await inspect(page, 'admin-eligibility-course');

  await page.goto('/admin/terms/WHO');
  await click('Check now');
  await expect(panel(page, 'Unmet prerequisites').getByRole('row', { name: major })).toContainText('Needs GEN 10');
  await inspect(page, 'admin-prerequisites-report');

  await page.goto('/admin/courses/WHO-1');
  await click('Edit');
  await click('Remove group 2');
  await click('Remove prerequisite 1');
  await click('Remove reserve 1');
  await click('Save course');
  await expect(panel(page, 'Details')).not.toContainText(/Prerequisites|Reserves/);
  await expect(panel(page, 'Details')).toContainText('Arts or Music');
});

test('a student is told why not, and holds and permits count as they come', async ({ page, office, visit }) => {
  const student = await office.user('MAY-STUDENT');
  const permit = (courseId: string, rule: string) =>
    office.send('POST', '/admin/permits', { userId: student, courseId, waives: [rule], reason: 'Agreed in person' });
  await office.course('MAY-1', { prerequisites: { code: 'GEN 10', minGrade: 'C-' }, consent: true });
  await office.course('MAY-2', { restrictedTo: ['Music'] });
  await office.course('MAY-3', { reserves: [{ tag: 'Music', seats: 10 }] });
  await office.course('MAY-4', { totalCapacity: 0 });
  await office.course('MAY-5', { totalCapacity: 0 });
  await permit('MAY-4', 'CAPACITY');
  await office.enroll(student, 'MAY-5', true);
  await visit(student, '/?q=MAY-');
  const row = (id: string) => page.getByRole('listitem').filter({ has: page.getByRole('link', { name: id }) });
  const click = (name: string) => page.getByRole('button', { name }).click();
  await expect(row('MAY-1')).toContainText('Instructor’s consent · Needs GEN 10 with a C- or better');
  await click('Enroll: MAY-1');
  await expect(row('MAY-1').getByRole('alert')).toContainText(/Needs GEN 10.*for a permit/);
  await click('Enroll: MAY-2');
  await expect(row('MAY-2').getByRole('alert')).toContainText('only for students tagged Music');
  await click('Enroll: MAY-3');
  await expect(row('MAY-3').getByRole('alert')).toContainText('reserved for Music');
  await permit('MAY-5', 'CAPACITY');
  await expect(row('MAY-5')).toContainText('Your permit lets you in');
  await inspect(page, 'catalog-refusals');
  await click('Join waitlist: MAY-3');
  await expect(row('MAY-3')).toContainText('Waitlisted');
  await click('Use permit: MAY-4');
  await expect(row('MAY-4')).toContainText('Confirmed');

  await permit('MAY-1', 'PREREQUISITE');
  await page.getByRole('link', { name: 'MAY-1' }).click();
  await click('Enroll: MAY-1');
  await expect(page.getByRole('alert')).toContainText('Ask the instructor for a permit');
  await inspect(page, 'course-requirements');

  await page.getByRole('link', { name: 'My courses' }).click();
  await click('Take a seat: MAY-5');
  await expect(row('course MAY-5')).toContainText('Confirmed');
  await expect(page.getByRole('list', { name: 'Permits' })).toContainText('Waives: Capacity');
  const holds = `/admin/users/${student}/holds`;
  const { id } = await office.send<{ id: string }>('POST', holds, {
    source: 'bursar',
    reason: 'Unpaid tuition',
    blocksDrops: true,
  });
  await expect(page.getByText('It comes from bursar')).toContainText('can’t add or drop');
  await expect(page.getByRole('button', { name: 'Drop MAY-4' })).toBeHidden();
  await page.getByText('Completions', { exact: true }).click();
  await inspect(page, 'my-record');
  await office.send('DELETE', `${holds}/${id}`);
  await expect(page.getByText('It comes from bursar')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Drop MAY-4' })).toBeVisible();
});
