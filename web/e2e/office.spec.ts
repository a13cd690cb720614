import { readFileSync } from 'node:fs';
import { change } from './support/change';
import { makeDeadLetter } from './support/deadLetter';
import { admin } from './support/office';
import { expect, test } from './support/test';

test('an admin adds, fills, exports, edits and removes a course, and the trail shows it', async ({
  page,
  office,
  visit,
}) => {
  const student = office.student();
  await visit(admin, '/admin/courses?q=MADE-1');
  await change(page, 'Add course', 'Save course', { 'Course id': 'MADE-1', Name: 'Made by Hand', Capacity: '5' });
  await page.getByRole('link', { name: 'Made by Hand' }).click();
  await change(page, 'Enroll a student', 'Enroll', { 'Student id': student, Reason: 'Needed to graduate' });
  await expect(page.getByRole('table', { name: 'Roster' })).toContainText(student);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain(`MADE-1,${student}`);

  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Capacity').fill('0');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Capacity')).toHaveAccessibleDescription(/MADE-1/);
  await page.getByLabel('Capacity').fill('7');
  await page.getByRole('button', { name: 'Add a meeting' }).click();
  await page.getByLabel('Wed').check();
  await page.getByRole('button', { name: 'Save course' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await change(page, `Drop ${student}`, 'Drop student', { Reason: 'Asked to leave' });
  await expect(page.getByText('Nobody is enrolled yet.')).toBeVisible();
  await change(page, 'Remove', 'Remove course');
  await expect(page.getByText('This course is removed')).toBeVisible();

  await page.goto('/admin/audit');
  await page.getByLabel('Course id').fill('MADE-1');
  await page.getByLabel('Student id').fill(student);
  await expect(page.getByRole('button', { name: /^Details of/ })).toHaveCount(2);

  await page.goto('/admin/audit?entity=MADE-1');
  await page.getByRole('button', { name: 'Details of Update course' }).click();
  await expect(page.getByRole('row', { name: 'totalCapacity' }).getByRole('cell')).toHaveText([
    'totalCapacity',
    '5',
    '7',
  ]);
  await expect(page.getByRole('row', { name: 'meetings' })).toContainText('["MON","WED"]');
});

test('an admin adds a term and a user, and a hold leaves the student’s opening time alone', async ({
  page,
  server,
  office,
  visit,
}) => {
  await visit(admin, '/admin/terms');
  await change(page, 'Add term', 'Save term', {
    'Term id': 'BYHAND',
    'Campus time zone': 'America/New_York',
    'Registration closes': '2020-01-15T09:30',
  });
  await expect(page.getByRole('row', { name: 'BYHAND' })).toContainText('Jan 15, 2020, 9:30 AM EST');
  await page.goto('/admin/users?q=STU-00450x');
  await change(page, 'Add user', 'Save user', {
    'User id': 'STU-00450x',
    Name: 'Generated Newcomer',
    Email: 'new@example.edu',
  });

  // Enough standings that the newcomer's is not on the list's first page.
  const rows = Array.from({ length: 500 }, (_, i) => `STU-${String(i + 1).padStart(5, '0')},12`);
  const body = ['userId,maxCredits', ...rows].join('\n');
  await fetch(`${server.url}/api/v1/admin/terms/BYHAND/students/import`, {
    method: 'POST',
    headers: { 'X-User-Id': admin },
    body,
  });
  expect(await office.send('GET', '/admin/terms/BYHAND/students')).toHaveProperty('totalElements', 500);
  await office.send('PUT', '/admin/terms/BYHAND/students/STU-00450x', { opensAt: '2020-01-10T13:00:00Z' });

  await page.getByRole('link', { name: 'Generated Newcomer' }).click();
  await change(page, 'Edit STU-00450x in BYHAND', 'Save', { Hold: 'Missing transcript' });
  await expect(
    page.getByRole('table', { name: 'Standings' }).getByRole('row', { name: 'Missing transcript' }),
  ).toContainText('Jan 10, 2020, 8:00 AM EST');
  await change(page, 'Remove', 'Remove user');
  await expect(page.getByText('This user is removed')).toBeVisible();
});

test('an import is mapped, shows its errors by row, and changes nothing until confirmed', async ({
  page,
  office,
  visit,
}) => {
  const choose = (seats: string) =>
    page.locator('input[type=file]').setInputFiles({
      name: 'spring.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(`"Ref, local",Title,Seats\nIMP-1,Imported One,30\nIMP-2,Imported Two,${seats}\n`),
    });
  await visit(admin, '/admin/import');
  await choose('many');
  await expect(page.getByRole('alert')).toContainText('“Course id” has no column; name one under Columns');
  await page.getByLabel('Course id').selectOption('Ref, local');
  await expect(page.getByRole('row', { name: 'many' }).getByRole('cell').first()).toHaveText('3');

  await choose('25');
  await expect(page.getByText('2 to add, 0 to update')).toBeVisible();
  expect(await office.send('GET', '/courses/search?q=IMP-')).toHaveProperty('totalElements', 0);
  await page.getByRole('button', { name: 'Import 2 changes' }).click();
  await expect(page.getByText('spring.csv is imported')).toBeVisible();
  expect(await office.send('GET', '/courses/IMP-2')).toMatchObject({ courseName: 'Imported Two', totalCapacity: 25 });
});

test('an admin inspects a dead letter, replays it, and purges another', async ({ page, server, office, visit }) => {
  await office.course('DEAD-1');
  const [kept, lost] = [office.student(), office.student()];
  await makeDeadLetter(server, office, kept, 'DEAD-1');
  await makeDeadLetter(server, office, lost, 'DEAD-1');
  await visit(admin, '/admin/dead-letters');
  await page.getByRole('row', { name: kept }).getByRole('button', { name: 'Details' }).click();
  await expect(page.getByRole('dialog')).toContainText('refuses_one');
  await page.keyboard.press('Escape');

  const workflow = page.getByRole('region', { name: 'Workflow' });
  await page.getByRole('checkbox', { name: kept }).check();
  await change(page, 'Replay selected', 'Replay');
  await expect(workflow.getByRole('status')).toContainText(/Completed.*1 replayed/);
  await expect(workflow.getByRole('link', { name: 'Open in Temporal' })).toHaveAttribute('href', /\/workflows\/./);
  await expect.poll(() => office.statuses(kept)).toEqual({ 'DEAD-1': 'CONFIRMED' });

  await page.getByRole('checkbox', { name: lost }).check();
  await change(page, 'Purge selected', 'Purge');
  await expect(workflow.getByRole('status')).toContainText(/Completed.*1 purged/);
  await expect(page.getByText('No dead letters')).toBeVisible();
  await expect.poll(() => office.statuses(lost)).toEqual({});
});

test('the dashboard follows enrollments without a refresh', async ({ page, office, visit }) => {
  // In a term of its own, where the full courses of other tests can't crowd it out.
  await office.send('PUT', '/admin/terms/RUSH', {});
  await office.course('RUSH-1', { termId: 'RUSH', totalCapacity: 2 });
  await visit(admin, '/admin?term=RUSH');
  const fullest = page.getByRole('region', { name: 'Fullest courses' });
  await expect(fullest).toBeVisible();
  await office.enroll(office.student(), 'RUSH-1');
  await office.enroll(office.student(), 'RUSH-1');
  await expect(fullest.getByRole('listitem').filter({ hasText: 'RUSH-1' })).toContainText('2 of 2');
});
