import { expect, test } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { makeOffering } from './support/offering';
import { Office } from './support/office';
import { freePort, startServer } from './support/server';

// Playwright drives only its own build of WebKit, so this speaks WebDriver to the system's.

const driver = process.env.WEBKIT_DRIVER ?? '';

async function startWebKit() {
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`], { stdio: 'ignore' });
  await once(child, 'spawn');
  let base = `http://127.0.0.1:${port}`;
  async function send<T>(path: string, body?: object, method = body ? 'POST' : 'GET'): Promise<T> {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }
  const soon = (step: () => Promise<unknown>) => expect(step).toPass({ timeout: 30_000 });
  await soon(() => send('/status'));
  base += `/session/${(await send<{ sessionId: string }>('/session', { capabilities: {} })).sessionId}`;
  const find = async (xpath: string) =>
    `/element/${Object.values(await send<Record<string, string>>('/element', { using: 'xpath', value: xpath })).join()}`;
  return {
    go: (url: string) => send('/url', { url }),
    see: (text: string) => soon(() => find(`//body[contains(., "${text}")]`)),
    click: (xpath: string) => soon(async () => send(`${await find(xpath)}/click`, {})),
    type: (xpath: string, text: string) => soon(async () => send(`${await find(xpath)}/value`, { text })),
    async picture(name: string) {
      const folder = process.env.SCREENSHOTS;
      if (folder) writeFileSync(`${folder}/webkit-${name}.png`, await send<string>('/screenshot'), 'base64');
    },
    stop: () => send('', undefined, 'DELETE').finally(() => child.kill()),
  };
}

const button = (name: string) => `//button[contains(., "${name}") or @aria-label="${name}"]`;

test('a student finds, plans, takes a suggestion and registers in WebKit', async () => {
  test.skip(!driver, 'make test-webkit runs this');
  const webkit = await startWebKit();
  const server = await startServer();
  try {
    const office = new Office(server.url);
    const student = office.student();
    const id = await makeOffering(office, 'WEBKIT');
    const meetings = [{ days: ['MON' as const], start: '10:00', end: '11:00' }];
    await office.course('POETRY', { termId: 'WEBKIT', code: 'GEN 200', courseName: 'Generated Poetry', meetings });

    await webkit.go(`${server.url}/sign-in?next=${encodeURIComponent('/?term=WEBKIT')}`);
    await webkit.type('//form//input', student);
    await webkit.click(button('Sign in'));
    await webkit.type('//input[@type="search"]', 'poetry');
    await webkit.click(button('Add to plan: GEN 200'));
    await webkit.see('In plan');
    await webkit.picture('find');

    await webkit.click('//nav//a[contains(., "Plan")]');
    await webkit.see('Nothing stands in the way');
    await webkit.type('//textarea', ', GEN 101');
    await webkit.click(button('Suggest weeks'));
    await webkit.click(button('Use this week'));
    await webkit.picture('suggest');
    await webkit.click(button('Register for 2 courses'));
    await webkit.see('You got 2 of 2');
    await expect
      .poll(() => office.statuses(student))
      .toEqual({ POETRY: 'CONFIRMED', [id(2)]: 'CONFIRMED', [id(21)]: 'CONFIRMED' });

    // This comes over the stream.
    await office.send('PATCH', '/courses/POETRY', { meetings: [{ ...meetings[0], start: '09:00' }] });
    await webkit.click(button('Notifications, 1 unread'));
  } finally {
    await webkit.picture('end');
    await Promise.all([webkit.stop(), server.stop()]);
  }
});
