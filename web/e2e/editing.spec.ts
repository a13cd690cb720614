import type { Page } from '@playwright/test';
import { cookieSession } from './support/cookie';
import { admin, type Office } from './support/office';
import { expect, test } from './support/test';

const field = (page: Page, label: string) => page.getByRole('dialog').getByLabel(label, { exact: true });
const save = (page: Page) => page.getByRole('dialog').getByRole('button', { name: /^Save/ }).click();
const open = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

const addUser = (office: Office, userId: string, role = 'STUDENT') =>
  office.send('POST', '/admin/users', { userId, role, username: 'Generated Person', email: `${userId}@example.edu` });

interface Kind {
  /** Makes a row, and returns its page, the button that edits it, and its path in the API. */
  make: (office: Office, id: string) => Promise<[page: string, opener: string, path: string]>;
  method: 'PATCH' | 'PUT';
  /** A field that only the other admin changes. */
  theirs: object;
  /** A field that both may change. */
  label: string;
  name: string;
  values: [mine: string | number, theirs: string | number];
}

const kinds: Record<string, Kind> = {
  course: {
    make: async (office, id) => {
      await office.course(id);
      return [`/admin/courses/${id}`, 'Edit', `/courses/${id}`];
    },
    method: 'PATCH',
    theirs: { description: 'Two\nlines', meetings: [{ days: ['TUE'], start: '10:00', end: '11:00' }] },
    label: 'Capacity',
    name: 'totalCapacity',
    values: [25, 40],
  },
  user: {
    make: async (office, id) => {
      await addUser(office, id, 'ADMIN');
      return [`/admin/users?q=${id}&role=ADMIN`, `Edit ${id}`, `/admin/users/${id}`];
    },
    method: 'PATCH',
    theirs: { role: 'STUDENT' },
    label: 'Name',
    name: 'username',
    values: ['Generated Mine', 'Generated Theirs'],
  },
  term: {
    make: async (office, id) => {
      await office.send('PUT', `/admin/terms/${id}`, {});
      return ['/admin/terms', `Edit ${id}`, `/admin/terms/${id}`];
    },
    method: 'PUT',
    theirs: { closesAt: '2031-01-15T14:30:00Z', timeZone: 'Europe/Oslo', name: 'Their name', endsOn: '2031-05-01' },
    label: 'Credit limit',
    name: 'maxCredits',
    values: [12, 21],
  },
  standing: {
    make: async (office, id) => {
      const student = office.student();
      await office.send('PUT', `/admin/terms/${id}`, {});
      return [`/admin/users/${student}`, `Edit ${student} in ${id}`, `/admin/terms/${id}/students/${student}`];
    },
    method: 'PUT',
    theirs: { hold: 'Unpaid fine' },
    label: 'Credit limit',
    name: 'maxCredits',
    values: [12, 21],
  },
};

for (const [kind, { make, method, theirs, label, name, values }] of Object.entries(kinds)) {
  const [myValue, theirValue] = values;

  test(`two admins save different fields of a ${kind}, and both stay`, async ({ page, office, visit }) => {
    const [url, opener, path] = await make(office, `BOTH-${kind}`);
    await visit(admin, url);
    await open(page, opener);
    await field(page, label).fill(String(myValue));
    // At the last moment, when only If-Match can catch it.
    let writes = 0;
    await page.route(`**/api/v1${path}`, async (route) => {
      if (route.request().method() === method && ++writes === 1) await office.send(method, path, theirs);
      await route.continue();
    });
    await save(page);
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await office.send('GET', path)).toMatchObject({ ...theirs, [name]: myValue });
    expect(writes).toBe(2);
  });

  test(`the second admin to save one field of a ${kind} is shown the first’s`, async ({ page, office, visit }) => {
    const [url, opener, path] = await make(office, `SAME-${kind}`);
    await visit(admin, url);
    await open(page, opener);
    await field(page, label).fill(String(myValue));
    await office.send(method, path, { ...theirs, [name]: theirValue });
    await save(page);
    await expect(page.getByRole('alert')).toContainText(`${label} is now ${theirValue}`);
    await expect(field(page, label)).toHaveValue(String(myValue));
    expect(await office.send('GET', path)).toMatchObject({ [name]: theirValue });
    await save(page);
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await office.send('GET', path)).toMatchObject({ ...theirs, [name]: myValue });
  });
}

test('a further change is shown too, and keeping it saves only the other fields', async ({ page, office, visit }) => {
  await office.course('KEEP-1');
  await visit(admin, '/admin/courses/KEEP-1');
  await open(page, 'Edit');
  await field(page, 'Capacity').fill('25');
  await field(page, 'Department').fill('Pottery');
  for (const totalCapacity of [40, 50]) {
    await office.send('PATCH', '/courses/KEEP-1', { totalCapacity });
    await save(page);
    await expect(page.getByRole('alert')).toContainText(`Capacity is now ${totalCapacity}`);
  }
  const write = page.waitForRequest((request) => request.method() === 'PATCH');
  await open(page, 'Keep theirs');
  expect((await write).postDataJSON()).toEqual({ department: 'Pottery' });
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await office.send('GET', '/courses/KEEP-1')).toMatchObject({ totalCapacity: 50, department: 'Pottery' });
});

test('neither adding a term nor removing its rules undoes what was not seen', async ({ page, office, visit }) => {
  const path = '/admin/terms/UNSEEN';
  await office.send('PUT', path, { maxCredits: 18 });
  await visit(admin, '/admin/terms');
  await open(page, 'Add term');
  await field(page, 'Term id').fill('UNSEEN');
  await save(page);
  await expect(page.getByRole('alert')).toContainText('exists already');

  await page.goto(path);
  await open(page, 'Remove rules');
  await office.send('PUT', path, { maxCredits: 15, timeZone: 'Europe/Oslo' });
  const confirm = page.getByRole('dialog').getByRole('button', { name: 'Remove rules' });
  await confirm.click();
  await expect(page.getByRole('alert')).toContainText('Credit limit is now 15');
  await confirm.click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await office.send('GET', path)).toEqual({ termId: 'UNSEEN', archived: false, timeZone: 'Europe/Oslo' });
});

test('an open Remove dialog does not turn into Restore', async ({ page, office, visit }) => {
  await office.course('TURN-1');
  await visit(admin, '/admin/courses/TURN-1');
  await open(page, 'Remove');
  await office.send('PATCH', '/courses/TURN-1', { isActive: false });
  await expect(page.getByText('This course is removed')).toBeVisible();
  await open(page, 'Remove course');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await office.send('GET', '/courses/TURN-1')).toMatchObject({ isActive: false });
});

test('a form outlasts its session, and is saved only by whoever typed it', async ({ page, context, office }) => {
  await office.course('LAPSE-1');
  await addUser(office, 'LAPSE-ADMIN', 'ADMIN');
  const session = await cookieSession(context, admin);
  await page.goto('/admin/courses?q=LAPSE-1');
  await open(page, 'Edit LAPSE-1');
  await field(page, 'Description').fill('An hour’s work');
  session.userId = undefined;
  await save(page);
  await expect(page.getByText('Sign in to continue')).toBeVisible();
  await expect(page.getByRole('alert').getByRole('link')).toHaveAttribute('target', '_blank');
  await expect(field(page, 'Description')).toHaveValue('An hour’s work');

  session.userId = 'LAPSE-ADMIN';
  // The page may notice by itself first, and cover the button with its question.
  await page.getByRole('button', { name: 'Save course' }).dispatchEvent('click');
  await open(page, 'Continue as LAPSE-ADMIN');
  await expect(page.getByRole('alert')).toContainText(`no longer signed in as ${admin}`);
  expect(await office.send('GET', '/courses/LAPSE-1')).toMatchObject({ description: '' });

  session.userId = admin;
  await (await context.newPage()).goto('/admin');
  await open(page, `Continue as ${admin}`);
  await save(page);
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await office.send('GET', '/courses/LAPSE-1')).toMatchObject({ description: 'An hour’s work' });
});

test('the warnings of a save stay until they are dismissed', async ({ page, office, visit }) => {
  const warnings = ['The first <b>doubt</b>.', 'The second doubt.'];
  await office.course('WARN-1');
  await page.route('**/api/v1/courses/WARN-1', async (route) => {
    if (route.request().method() !== 'PATCH') return route.continue();
    const response = await route.fetch();
    return route.fulfill({ response, json: { ...((await response.json()) as object), warnings } });
  });
  await visit(admin, '/admin/courses/WARN-1');
  await open(page, 'Edit');
  await field(page, 'Credits').fill('5');
  await save(page);
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.getByRole('link', { name: 'Terms' }).click();
  for (const warning of warnings) await expect(page.getByText(warning)).toBeInViewport();
  await open(page, 'Dismiss');
  await expect(page.getByText('doubt')).toHaveCount(0);
});
