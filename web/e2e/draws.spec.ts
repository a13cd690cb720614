import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { instantIn } from '../src/admin/ui/time';
import { change } from './support/change';
import { inspect } from './support/inspect';
import { admin } from './support/office';
import { expect, test } from './support/test';

const table = (page: Page, name: string) => page.getByRole('table', { name, exact: true });

test('a time is read in a zone, across the changes of its clocks', () => {
  expect(instantIn('Asia/Kolkata', '2031-01-01T00:00')).toBe('2030-12-31T18:30:00.000Z');
  expect(instantIn('America/Chicago', '2031-03-09T02:30')).toBeUndefined();
  expect(instantIn('America/Chicago', '2031-03-09T03:00')).toBe('2031-03-09T08:00:00.000Z');
  expect(instantIn('America/Chicago', '2031-11-02T01:30')).toBe('2031-11-02T06:30:00.000Z');
});

test('a draw is rehearsed, tried with other capacities, cancelled, run and accounted for', async ({
  page,
  office,
  visit,
}) => {
  await office.send('PUT', '/admin/terms/DRAW', { timeZone: 'America/Chicago' });
  for (const [i, totalCapacity] of [1, 1, 5].entries())
    await office.course(`DRAW-${i}`, { termId: 'DRAW', totalCapacity });
  const senior = await office.user('DRAW-SENIOR', { tags: ['SENIOR'] });
  const junior = await office.user('DRAW-JUNIOR', { tags: ['JUNIOR'] });
  const last = await office.user('DRAW-LAST');
  const items = [{ courseId: 'DRAW-0', alternates: [{ courseId: 'DRAW-1' }], waitlist: true }];
  for (const [i, userId] of [senior, junior, last, office.student()].entries())
    await office.send('PUT', `/users/${userId}/carts/DRAW`, { items, enterDraw: i < 3 }, userId);
  const settings = { Seed: 'generated', Tiers: 'SENIOR, JUNIOR' };
  const dialog = page.getByRole('dialog');

  await visit(admin, '/admin/terms/DRAW');
  await page.getByRole('link', { name: 'Draws' }).click();
  await expect(page.locator('.stats strong')).toHaveText(['4', '3', '1', '0']);
  await change(page, 'Rehearse', 'Start rehearsal', settings);
  await expect(page.locator('.stats strong')).toHaveText(['3', '1', '1', '1']);
  await expect(page.locator('.bars li')).toContainText(['3 for 1 seat', '2 for 1 seat']);
  await page.getByRole('button', { name: 'Try other capacities' }).click();
  await dialog.getByLabel('Course id').fill('DRAW-2');
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('DRAW-2')).toBeFocused();
  await dialog.getByLabel('DRAW-0').fill('2');
  await dialog.getByRole('button', { name: 'Rehearse again' }).click();
  await expect(page.getByRole('region', { name: 'What changed' })).toContainText(
    /seed is the same.*Top choice1 to 2.*No seat1 to 0/,
  );
  await expect(table(page, 'Courses that changed').getByRole('row', { name: 'DRAW-0' })).toContainText('2 to 1');
  expect((await page.reload())?.status()).toBe(200);
  await inspect(page, 'admin-rehearsal');
  expect(await office.statuses(senior)).toEqual({});

  await page.locator('.back').click();
  await page.getByRole('button', { name: 'Set up a draw' }).click();
  await dialog.getByLabel('Time').fill('2020-03-16T08:00');
  await dialog.getByRole('button', { name: 'Confirm draw' }).click();
  await expect(dialog.getByRole('alert')).toContainText('“Time” has passed');
  await dialog.getByLabel('Time').fill('2099-03-16T08:00');
  await expect(dialog).toContainText(/Mar 16, 2099, 8:00\sAM CDT.*3 so far.*can enroll ahead/);
  await inspect(page, 'admin-draw-dialog');
  await dialog.getByRole('button', { name: 'Confirm draw' }).click();
  await expect(page.getByText('The draw is set for')).toBeVisible();
  expect(await office.send('GET', '/admin/terms/DRAW/draws')).toHaveProperty('draws.0.at', '2099-03-16T13:00:00Z');

  await visit(await office.user('DRAW-VIEWER', { role: 'STAFF', grants: ['VIEWER'] }), '/admin/draws?term=DRAW');
  await expect(page.getByText('The draw is set for')).toBeVisible();
  await expect(page.getByRole('main').getByRole('button')).toHaveText(['Menu']);
  await visit(admin, '/admin/draws?term=DRAW');
  await inspect(page, 'admin-draws');
  await change(page, 'Cancel draw', 'Cancel draw');
  await expect(table(page, 'Draws and rehearsals')).toContainText('Cancelled');

  await page.getByRole('button', { name: 'Set up a draw' }).click();
  for (const [label, value] of Object.entries(settings)) await dialog.getByLabel(label).fill(value);
  await dialog.getByLabel('Run it now').check();
  await dialog.getByRole('button', { name: 'Confirm draw' }).click();
  await expect(table(page, 'Students').locator('.outcome')).toHaveText([
    'ConfirmedDRAW-0',
    'ConfirmedDRAW-1',
    'WaitlistedDRAW-0',
  ]);
  await page.getByLabel('Misfits only').check();
  await expect(page.getByText('There was no misfit')).toBeVisible();

  await page.goto(`/admin/users/${junior}`);
  await expect(table(page, 'Draws of DRAW')).toContainText('2 of 3');
  await expect(table(page, 'Receipts').getByRole('row', { name: 'DRAW-0' })).toContainText('Refused');
  await expect(table(page, 'Audit trail')).toContainText('Draw result');
  await inspect(page, 'admin-receipts');

  await page.goto('/admin/demand?term=DRAW');
  await expect(table(page, 'Demand').getByRole('row', { name: 'DRAW-0' }).getByRole('cell')).toHaveText([
    /DRAW-0/,
    '1',
    '1',
    '1',
    '4',
    '1',
  ]);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('DRAW-0,Generated course DRAW-0,,1,1,1,4,1');
  await inspect(page, 'admin-demand');
});

test('a draw without a workflow is resumed, and its student is told', async ({ page, office, server, visit }) => {
  const student = office.student();
  await office.send('PUT', '/admin/terms/STALLED', {});
  await office.course('STALLED-1', { termId: 'STALLED' });
  await office.send(
    'PUT',
    `/users/${student}/carts/STALLED`,
    { items: [{ courseId: 'STALLED-1' }], enterDraw: true },
    student,
  );
  // As a gateway leaves it if it dies before it reaches Temporal.
  const draw = { drawId: 'draw-stalled', termId: 'STALLED', seed: 'generated', at: new Date(), actor: { id: admin } };
  await server.sql(
    `INSERT INTO draws (draw_id, term_id, rehearsal, settings) VALUES ('draw-stalled', 'STALLED', false, '${JSON.stringify(draw)}')`,
  );
  await visit(admin, '/admin/draws/draw-stalled?term=STALLED');
  await expect(page.getByRole('alert')).toContainText('Its workflow has stopped');
  await change(page, 'Resume', 'Resume it');
  await expect(table(page, 'Students')).toContainText('ConfirmedSTALLED-1');

  // A draw this small is over too soon to be seen running.
  await page.route('**/api/v1/me', async (route) => {
    const me = (await (await route.fetch()).json()) as object;
    await route.fulfill({ json: { ...me, terms: [{ termId: 'STALLED', drawRunning: true }] } });
  });
  await visit(student, '/?term=STALLED');
  await expect(page.getByText('The draw for STALLED is running')).toBeVisible();
  await page.getByRole('button', { name: 'Notifications, 1 unread' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'draw' }).click();
  await expect(page).toHaveURL('/my-courses');
  await expect(page.getByRole('main')).toContainText('Confirmed');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
