import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import pg from 'pg';

export interface Server {
  url: string;
  sql: (statement: string) => Promise<unknown[]>;
  stop: () => Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Runs `registrar dev` with stores of its own and the generated data, and waits until it can enroll. */
export async function startServer(settings: Record<string, string> = {}, port?: number): Promise<Server> {
  const address = `127.0.0.1:${port ?? (await freePort())}`;
  const url = `http://${address}`;
  const dir = mkdtempSync(join(tmpdir(), 'registrar-browser-'));
  chmodSync(dir, 0o755); // Under root, Postgres runs as another user.
  const binary = process.env.REGISTRAR_TEST_BINARY ?? resolve(import.meta.dirname, '../../../bin/registrar');
  // A developer's own settings could point the tests at stores that matter.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('REGISTRAR_'));
  const env = {
    ...Object.fromEntries(inherited),
    REGISTRAR_OTHER_RATE: '1000',
    REGISTRAR_OTHER_BURST: '2000',
    ...settings,
  };
  const child = spawn(binary, ['dev', '--data', dir, '--listen', address], { env });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += String(chunk)));
  await once(child, 'spawn');
  const exited = once(child, 'exit');

  const stop = async () => {
    child.kill('SIGINT');
    await exited;
    rmSync(dir, { recursive: true, force: true });
    expect(log).not.toContain('DATA RACE');
  };
  const ready = () =>
    fetch(`${url}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    );
  try {
    await expect
      .poll(async () => child.exitCode !== null || (await ready()), { timeout: 240_000, intervals: [200] })
      .toBe(true);
    expect(child.exitCode).toBeNull();
  } catch (cause) {
    await stop();
    throw new Error(`The server did not start:\n${log}`, { cause });
  }

  const sql = async (statement: string) => {
    const stores: NodeJS.Dict<string> = { ...parseEnv(readFileSync(join(dir, 'env'), 'utf8')) };
    const client = new pg.Client(stores.REGISTRAR_POSTGRES_URL);
    await client.connect();
    return (await client.query<object>(statement).finally(() => client.end())).rows;
  };
  return { url, sql, stop };
}
