import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

test('a student chooses their email, and an admin reads what dev caught', async ({ page, server, office, visit }) => {
  const student = await office.user('MAIL-STUDENT');
  await visit(student, '/');
  await page.getByRole('link', { name: 'Settings' }).click();
  const waitlists = page.getByRole('checkbox', { name: /^Waitlists/ });
  await expect(page.getByRole('checkbox', { name: /^Dead letters/ })).toHaveCount(0);
  await waitlists.uncheck();
  await page.getByRole('checkbox', { name: /^Holds/ }).uncheck();
  await page.getByRole('button', { name: 'Save preferences' }).click();
  await expect(page.getByText('Your email preferences are saved')).toBeVisible();
  expect((await page.reload())?.status()).toBe(200);
  await expect(waitlists).not.toBeChecked();
  await expect(page.getByRole('checkbox', { name: /^Draws/ })).toBeChecked();
  await inspect(page, 'settings');

  await office.course('MAIL-1');
  await office.send('POST', '/admin/enrollments', {
    userId: student,
    courseId: 'MAIL-1',
    reason: '<b>Asked</b> twice',
  });
  await office.send('POST', `/admin/users/${student}/holds`, { source: 'library', reason: 'A fine' });
  await visit(admin, `/admin/mail?user=${student}`);
  const caught = page.getByRole('row', { name: /Staff enrolled you/ });
  await expect(caught).toContainText('Caught');
  await expect(page.getByRole('row', { name: /You have a hold/ })).toContainText('Skipped');
  await inspect(page, 'admin-outbox');
  await caught.getByRole('button', { name: 'Read' }).click();
  await expect(page.getByRole('dialog')).toContainText('Reason: <b>Asked</b> twice');
  await expect(page.getByRole('dialog')).toContainText(`${server.url}/my-courses`);
  await inspect(page, 'admin-outbox-message');

  await server.sql(`UPDATE mail_outbox SET state = 'FAILED' WHERE user_id = '${student}' AND state = 'CAUGHT'`);
  await page.goto('/admin/system');
  const panel = page.getByRole('region', { name: 'Email' });
  await expect(panel).toContainText('Failed in the last day1');
  await inspect(page, 'admin-system-mail');
  await panel.getByRole('button', { name: 'Retry all failed' }).click();
  await expect(panel).toContainText('Failed in the last dayNone');
});
