import type { Schemas } from '../src/api/client';
import { change } from './support/change';
import { makeDeadLetter, purgeDeadLetters } from './support/deadLetter';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

test('a parked drop is named, a failed replay is no success, and a purge takes only what was shown', async ({
  page,
  server,
  office,
  visit,
}) => {
  const [leaver, hidden, late] = [office.student(), office.student(), office.student()];
  const parked = async () => JSON.stringify(await office.send('GET', '/admin/dlq'));
  await office.course('PARK-1');
  await office.enroll(leaver, 'PARK-1');
  await office.settled(leaver);
  await makeDeadLetter(server, office, hidden, 'PARK-1');
  await server.sql(`UPDATE dead_letters SET error_code = '23000' WHERE state = 'OPEN'`);
  await server.sql(`ALTER TABLE enrollments ADD CONSTRAINT no_drop CHECK (user_id <> '${leaver}') NOT VALID`);
  await office.drop(leaver, 'PARK-1');

  await visit(admin, '/admin/dead-letters?code=23514');
  await expect(page.getByRole('table', { name: 'Dead letters' })).toContainText(`Drop: ${leaver} in PARK-1`);
  await change(page, 'Replay all', 'Replay');
  const workflow = page.getByRole('region', { name: 'Workflow' });
  await expect(workflow.getByRole('status')).toContainText(/None went through.*1 failed/);
  await expect(workflow.getByText('no_drop')).toBeVisible();
  await server.sql('ALTER TABLE enrollments DROP CONSTRAINT no_drop');

  await page.getByRole('button', { name: 'Purge all' }).click();
  await expect(page.getByRole('dialog')).toContainText('the student stays in');
  await inspect(page, 'admin-purge');
  await makeDeadLetter(server, office, late, 'PARK-1');
  await page.getByRole('button', { name: 'Purge', exact: true }).click();
  await expect(workflow.getByRole('status')).toContainText(/Completed.*1 purged/);
  expect((await parked()).match(/(?<="userId":")[^"]+/g)).toEqual([hidden, late]);
  await expect.poll(() => office.statuses(leaver)).toEqual({ 'PARK-1': 'CONFIRMED' });

  await purgeDeadLetters(office);
});

test('a reconciliation shows what each pass found, and rebuilds are listed', async ({ page, visit }) => {
  await visit(admin, '/admin/system');
  await expect(page.getByRole('table', { name: 'Rebuilds' })).toContainText(/The first start.*second/);
  await page.getByRole('button', { name: 'Reconcile now' }).click();
  const findings = page.getByRole('table', { name: 'Findings' });
  await expect(findings.getByRole('strong')).toHaveText(['Sweep', 'Catalog', 'Seats']);

  // A real ledger is rebuilt too soon to be caught closed.
  const outcome = page.getByRole('region', { name: 'Reconciliation', exact: true }).getByRole('status');
  const show = async (result: object) => {
    const json: Schemas['WorkflowState'] = { workflowId: 'generated', status: 'COMPLETED', result, uiUrl: '' };
    await page.route('**/api/v1/admin/workflows/**', (route) => route.fulfill({ json }));
    await page.reload();
  };
  const [clean, skipped] = [
    { checked: 5, mended: 0 },
    { checked: 0, mended: 0, skipped: 'the ledger is closed' },
  ];
  await show({ sweep: skipped, catalog: skipped, seats: skipped });
  await expect(outcome).toContainText('Nothing was checked');
  await expect(findings).toContainText('Skipped: the ledger is closed');
  await show({ sweep: clean, catalog: { checked: 5, mended: 1, findings: ['course GEN-1 differs'] }, seats: clean });
  await expect(outcome).toContainText('Found differences');
  await expect(findings).toContainText('course GEN-1 differs');
  await inspect(page, 'admin-reconciled');
});

test('while Postgres hangs, the system page loads and names it', async ({ page, server, visit }) => {
  const hang = server.sql('BEGIN; LOCK users, reconciliations; SELECT pg_sleep(100)').catch(() => undefined);
  const sleeping = `FROM pg_stat_activity WHERE query LIKE 'BEGIN; LOCK users%' AND wait_event = 'PgSleep'`;
  await expect.poll(() => server.sql(`SELECT pid ${sleeping}`)).toHaveLength(1);
  try {
    await visit(admin, '/admin/system');
    await expect(page.getByRole('alert').filter({ hasText: 'Postgres is not answering' })).toBeVisible({
      timeout: 60_000,
    });
  } finally {
    await server.sql(`SELECT pg_cancel_backend(pid) ${sleeping}`);
    await hang;
  }
});
