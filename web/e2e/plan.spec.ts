import type { Page } from '@playwright/test';
import type { components } from '../src/api/schema';
import { type Cart, type CartItem, merge, tidy } from '../src/plan/cart';
import { inspect } from './support/inspect';
import { makeOffering } from './support/offering';
import type { Office } from './support/office';
import { expect, test } from './support/test';

type Meeting = components['schemas']['Meeting'];

const items = (page: Page) => page.locator('.plan-item');
const item = (page: Page, name: string) => items(page).and(page.getByRole('listitem', { name, exact: true }));
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const saving = (page: Page) => page.getByRole('status', { name: 'Saving' });
const week = (page: Page) => page.locator('.plan-week');
const at = (day: Meeting['days'][number], more: Partial<Meeting> = {}) => ({
  meetings: [{ days: [day], start: '10:00', end: '11:00', ...more }],
});

function cartOf(office: Office, userId: string, termId: string) {
  const path = `/users/${userId}/carts/${termId}`;
  const read = async () => (await office.send<Cart>('GET', path, undefined, userId)).items;
  return {
    read,
    ids: async () => (await read()).map(({ courseId }) => courseId),
    save: (...saved: CartItem[]) => office.send('PUT', path, { items: saved }, userId),
  };
}

test('a merge keeps what each device changed', () => {
  const cart = (...list: (string | CartItem)[]) =>
    tidy({ items: list.map((one) => (typeof one === 'string' ? { courseId: one } : one)) });
  const base = cart('A', 'B', 'C');
  expect(merge(base, cart('A', 'C', 'D'), cart('E', 'A', 'B', 'C'))).toEqual(cart('E', 'A', 'C', 'D'));
  expect(merge(base, cart('C', 'A', 'B'), cart('A', 'C', 'D'))).toEqual(cart('C', 'A', 'D'));
  expect(merge(base, cart('A', 'X', 'C'), cart('C', 'B', 'A'))).toEqual(cart('X', 'C', 'A'));
  const waiting = { courseId: 'A', waitlist: true };
  expect(merge(base, cart('B', 'C'), cart(waiting, 'B', 'C'))).toEqual(cart(waiting, 'B', 'C'));
  const [x, y] = [{ courseId: 'X' }, { courseId: 'Y' }];
  expect(
    merge(cart('A'), cart({ ...waiting, credits: 2, alternates: [y] }), {
      ...cart({ courseId: 'A', credits: 3, alternates: [x] }),
      enterDraw: true,
    }),
  ).toEqual({ ...cart({ ...waiting, credits: 2, alternates: [x, y] }), enterDraw: true });
});

test('a plan is built, checked and ranked by keyboard, days before it opens', async ({ page, office, visit }) => {
  const student = office.student();
  const id = await makeOffering(office, 'PLAN');
  const opensAt = new Date(Date.now() + 3 * 86_400_000);
  await office.send('PUT', '/admin/terms/PLAN', { name: 'Generated autumn', maxCredits: 18, opensAt });
  const course = (name: string, details: object) => office.course(name, { termId: 'PLAN', credits: 2, ...details });
  await course('RIVAL', { consent: true, ...at('WED') });
  await course('EARLY', at('FRI', { from: '2031-09-01', until: '2031-10-15' }));
  // Their dates overlap from a Monday to a Wednesday, so on no Friday.
  await course('LATE', at('FRI', { from: '2031-10-13', until: '2031-12-15' }));
  await course('UNTIMED', {});
  const cart = cartOf(office, student, 'PLAN');
  await cart.save({ courseId: 'EARLY' }, { courseId: 'LATE' }, { courseId: 'UNTIMED' });
  const { termDetails } = await office.send<components['schemas']['Facets']>('GET', '/catalog');
  expect(termDetails).toContainEqual(expect.objectContaining({ termId: 'PLAN', name: 'Generated autumn' }));

  await visit(student, '/plan?term=PLAN');
  await expect(page.getByRole('timer')).toContainText('2d 23:5');
  await expect(button(page, 'Register for 3 courses')).toBeDisabled();
  await expect(week(page).getByRole('list', { name: 'Fri' }).getByRole('listitem')).toHaveCount(2);
  await expect(week(page).getByRole('list', { name: 'No set time' })).toContainText('UNTIMED');
  await expect(week(page)).not.toContainText('clashes');

  await button(page, 'Add courses').press('Enter');
  await page.keyboard.type('GEN 101');
  await button(page, 'Add: GEN 101-1 LEC').focus();
  await expect(page.getByRole('dialog').getByRole('list', { name: 'Mon' })).toContainText(/Hall 1, Preview/);
  await inspect(page, 'plan-search');
  await page.keyboard.press('Enter');
  await page.getByLabel('Credits').fill('4');
  await page.getByRole('radio', { name: 'GEN 101-11 LAB' }).press('Space');
  await inspect(page, 'plan-choice');
  await page.keyboard.press('Enter');
  await expect(button(page, 'In plan: GEN 101-1 LEC')).toBeFocused();
  await page.getByRole('searchbox').fill('RIVAL');
  await button(page, 'Add: RIVAL').press('Enter');
  await button(page, 'Done').press('Enter');
  await expect(item(page, 'RIVAL').locator('.plan-reasons li')).toContainText([/consent|permit/, /GEN 101|PLAN-11/]);
  await expect(week(page).getByRole('list', { name: 'Wed' })).toContainText('Planned, clashes with RIVAL');
  await expect(page.getByRole('region', { name: 'Register' })).toContainText(
    /12 of 18 credits.*1 of 5 would be refused/,
  );

  await button(page, 'Move GEN 101-1 LEC up').press('Enter');
  await page.keyboard.press('Enter');
  await button(page, 'Move EARLY down').press('Enter');
  await expect(button(page, 'Move EARLY down')).toBeFocused();
  const chemistry = item(page, 'GEN 101-1 LEC');
  await chemistry.locator('summary').press('Enter');
  await chemistry.getByLabel('Join the waitlist').press('Space');
  await button(page, 'Add an alternate').press('Enter');
  await button(page, 'Pick: GEN 101-2 LEC').press('Enter');
  await expect(page.getByRole('radio', { name: 'GEN 101-21 LAB' })).toBeChecked();
  await button(page, 'Add as alternate').press('Enter');
  await expect(button(page, 'Add an alternate')).toBeFocused();
  await inspect(page, 'plan');

  await button(page, 'Change sections or credits').press('Enter');
  await page.getByRole('radio', { name: 'GEN 101-12 LAB' }).press('Space');
  await page.keyboard.press('Enter');
  await expect(week(page)).not.toContainText('clashes');
  await button(page, 'Remove LATE').press('Enter');
  await button(page, 'Undo').press('Enter');
  await button(page, 'Remove RIVAL').press('Enter');
  await expect(saving(page)).toHaveText('Saved');
  const alternates = [{ courseId: id(2), with: [id(21)], credits: 3 }];
  expect(await cart.read()).toEqual([
    { courseId: id(1), with: [id(12)], credits: 4, waitlist: true, alternates },
    ...['EARLY', 'LATE', 'UNTIMED'].map((courseId) => ({ courseId })),
  ]);
});

test('edits outlive a lost connection, a lost answer and another device', async ({ page, office, visit }) => {
  const student = office.student();
  await office.send('PUT', '/admin/terms/SAVE', {});
  const [a, b, c, d] = ['SAVE-A', 'SAVE-B', 'SAVE-C', 'SAVE-D'] as const;
  for (const courseId of [a, b, c, d]) await office.course(courseId, { termId: 'SAVE' });
  const cart = cartOf(office, student, 'SAVE');
  const plan = (...ids: string[]) => cart.save(...ids.map((courseId) => ({ courseId })));
  await plan(a, b);
  await visit(student, '/plan?term=SAVE');
  await expect(items(page)).toHaveCount(2);

  await plan(a, b, c);
  await button(page, `Move ${b} up`).click();
  await expect.poll(cart.ids).toEqual([b, a, c]);
  await expect(items(page)).toContainText([b, a, c]);

  await page.route('**/carts/*', (route) => route.abort());
  await button(page, `Remove ${a}`).click();
  await expect(saving(page)).toHaveText('Not saved');
  await page.reload();
  await expect(items(page)).toContainText([b, c]);
  await expect(saving(page)).toHaveText('Not saved');
  await plan(b, a, c, d);
  await page.unrouteAll();
  await expect(saving(page)).toHaveText('Saved');
  expect(await cart.ids()).toEqual([b, c, d]);

  // The removal is saved without the page knowing, and must not outlast its undoing.
  await page.route('**/carts/*', async (route) => {
    if (route.request().method() === 'PUT') await route.fetch();
    await route.abort();
  });
  await button(page, `Remove ${d}`).click();
  await expect(saving(page)).toHaveText('Not saved');
  expect(await cart.ids()).toEqual([b, c]);
  await button(page, 'Undo').click();
  await page.unrouteAll({ behavior: 'wait' });
  await expect(saving(page)).toHaveText('Saved');
  expect(await cart.ids()).toEqual([b, c, d]);
});

test('a plan’s courses are read in one request', async ({ page, office, visit }) => {
  const student = office.student();
  const ids = ['BATCH-1', 'BATCH,2', 'BATCH-GONE'];
  await office.send('PUT', '/admin/terms/BATCH', {});
  for (const courseId of ids) await office.course(courseId, { termId: 'BATCH' });
  await cartOf(office, student, 'BATCH').save(...ids.map((courseId) => ({ courseId })));
  await office.send('DELETE', '/courses/BATCH-GONE');
  const reads: string[][] = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.includes('/courses')) reads.push(searchParams.getAll('id').sort());
  });
  await visit(student, '/plan?term=BATCH');
  await expect(items(page)).toContainText(['Generated course BATCH-1', 'Generated course BATCH,2', 'BATCH-GONE']);
  expect(reads[0]).toEqual(ids.toSorted());
  // What was not found may be asked for again.
  expect(reads.slice(1).filter((read) => read.join() !== 'BATCH-GONE')).toEqual([]);
});

test('a result and unsaved edits are not left for the computer’s next user', async ({ page, office, visit }) => {
  const student = office.student();
  await office.send('PUT', '/admin/terms/LIBRARY', {});
  await office.course('LIBRARY-1', { termId: 'LIBRARY', consent: true });
  await cartOf(office, student, 'LIBRARY').save({ courseId: 'LIBRARY-1' });
  await page.route('**/carts/*', (route) => (route.request().method() === 'PUT' ? route.abort() : route.continue()));
  const stored = () => page.evaluate(() => Object.keys(localStorage).sort().join());
  const leaveBoth = async () => {
    await visit(student, '/plan?term=LIBRARY');
    await button(page, 'Register for 1 course').click();
    await expect(page.getByRole('region', { name: 'Result' })).toContainText('Refused');
    await button(page, 'Remove LIBRARY-1').click();
    await expect(saving(page)).toHaveText('Not saved');
    expect(await stored()).toMatch(/draft.*outcome/);
  };

  await leaveBoth();
  await visit(office.student(), '/my-courses');
  await expect.poll(stored).not.toContain(student);

  await leaveBoth();
  await button(page, 'Sign out').click();
  await inspect(page, 'sign-out-unsaved');
  await button(page, 'Stay signed in').click();
  await expect(saving(page)).toHaveText('Not saved');
  await button(page, 'Sign out').click();
  await button(page, 'Discard and sign out').click();
  await page.waitForURL('/');
  expect(await stored()).toBe('');
});

test('one checkout follows the countdown, survives a reload, and explains itself', async ({ page, office, visit }) => {
  const student = office.student();
  const id = await makeOffering(office, 'GO');
  await office.course('GO-FULL', { termId: 'GO', totalCapacity: 1, ...at('MON') });
  await office.course('GO-ASK', { termId: 'GO', consent: true });
  await office.course('GO-ELSE', { termId: 'GO' });
  await office.enroll(office.student(), 'GO-FULL');
  await office.enrollWith(student, id(1), id(11));
  const cart = cartOf(office, student, 'GO');
  await cart.save({ courseId: 'GO-FULL' }, { courseId: 'GO-ASK', alternates: [{ courseId: 'GO-ELSE' }] });
  const standing = (rules: object) => office.send('PUT', `/admin/terms/GO/students/${student}`, rules);
  await standing({ hold: 'Generated fine' });
  await visit(student, '/plan?term=GO');
  await expect(page.getByText('You have a hold: Generated fine')).toBeVisible();
  await expect(button(page, 'Register for 2 courses')).toBeDisabled();
  await button(page, 'Add courses').click();
  await page.getByRole('searchbox').fill('GEN 101');
  await button(page, 'Add: GEN 101-2 LEC').click();
  await button(page, 'Plan the swap').click();
  await button(page, 'Done').click();
  await expect(item(page, 'GEN 101-2 LEC')).toContainText('In place of GEN 101-1 LEC');
  await expect(saving(page)).toHaveText('Saved');

  // The device's clock is an hour fast.
  await page.clock.install({ time: Date.now() + 3_600_000 });
  await standing({ opensAt: new Date(Date.now() + 600_000) });
  await page.reload();
  await expect(page.getByRole('timer')).toContainText('00:09:');
  const checkouts: string[] = [];
  page.on('request', (request) => {
    if (request.url().endsWith('/checkouts')) checkouts.push(request.url());
  });
  await standing({ opensAt: new Date(Date.now() + 5000) });
  await page.reload();
  const register = button(page, 'Register for 3 courses');
  await expect(item(page, 'GO-ASK')).toContainText('Alternate');
  await expect(register).toBeEnabled();
  expect(checkouts).toEqual([]);

  const keys = new Set<string | undefined>();
  let lost = true;
  await page.route('**/checkouts', async (route) => {
    keys.add(route.request().headers()['idempotency-key']);
    const [loses, response] = [lost, await route.fetch()];
    await (loses ? route.abort() : route.fulfill({ response }));
  });
  await register.dblclick();
  await expect(button(page, 'Busy, retrying')).toBeVisible();
  await page.goto('/healthz');
  lost = false;
  await page.goto('/plan?term=GO');
  const result = page.getByRole('region', { name: 'Result' });
  await expect(result.getByRole('heading')).toHaveText('You got 2 of 3 courses');
  await expect(result.getByRole('listitem')).toContainText([/Refused/, /Your alternate for GO-ASK/, /Enrolled/]);
  expect(keys.size).toBe(1);
  await expect.poll(cart.ids).toEqual(['GO-FULL']);
  await inspect(page, 'plan-result');

  await button(page, 'Join waitlist: GO-FULL').click();
  await expect(result.getByRole('listitem').first()).toContainText('Waitlisted #1');
  await expect.poll(cart.ids).toEqual([]);
  await expect
    .poll(() => office.statuses(student))
    .toEqual({ 'GO-FULL': 'WAITLISTED', 'GO-ELSE': 'CONFIRMED', [id(2)]: 'CONFIRMED', [id(21)]: 'CONFIRMED' });

  await standing({});
  await office.send('PUT', '/admin/terms/GO', { closesAt: new Date(Date.now() - 1000) });
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Registration has closed' })).toBeVisible();
  await expect(page.getByRole('button', { name: /^Register/ })).toHaveCount(0);
});

test('a plan is entered in the draw, and its result shows', async ({ page, office, visit }) => {
  const student = office.student();
  await office.send('PUT', '/admin/terms/LUCK', { opensAt: '2099-04-01T12:00:00Z', timeZone: 'America/Chicago' });
  await office.course('LUCK-1', { termId: 'LUCK', ...at('TUE') });
  await office.course('LUCK-2', { termId: 'LUCK', consent: true });
  const cart = cartOf(office, student, 'LUCK');
  await cart.save({ courseId: 'LUCK-1' }, { courseId: 'LUCK-2' });
  const draws = '/admin/terms/LUCK/draws';
  await office.send('POST', draws, { seed: 'first', at: '2099-03-16T13:00:00Z' });
  await visit(student, '/plan?term=LUCK');
  const draw = page.getByRole('region', { name: 'Draw' });
  await expect(draw).toContainText(/Mar 16, 2099, 8:00.AM CDT.*seed first/);
  await draw.getByLabel('Enter my plan').check();
  await expect(draw).toContainText('You are in.');
  await inspect(page, 'plan-draw');

  const list = () => office.send<components['schemas']['TermDraws']>('GET', draws);
  await office.send('DELETE', `${draws}/${(await list()).draws[0]?.drawId}`);
  await office.send('POST', draws, { seed: 'second' });
  await expect(page.locator('.plan-drawn')).toContainText(/number 1 of 1.*seed second/);
  await expect(page.locator('.plan-outcome')).toContainText([/Enrolled/, /Refused/]);
  await expect.poll(cart.ids).toEqual(['LUCK-2']);
  await inspect(page, 'plan-drawn');
});

test('a term that was reached by a link follows the student to their plan', async ({ page, office, visit }) => {
  await office.send('PUT', '/admin/terms/VISITED', {});
  await office.course('VISITED-1', { termId: 'VISITED', ...at('MON') });
  await visit(office.student(), '/?term=VISITED');
  await button(page, 'Add to plan: VISITED-1').click();
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Plan' }).click();
  await expect(items(page)).toContainText(['VISITED-1']);
});
