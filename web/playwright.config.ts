import { defineConfig } from '@playwright/test';
import { execFileSync } from 'node:child_process';

export default defineConfig({
  testDir: 'e2e',
  // Each worker starts a whole server, and two keep two cores busy.
  workers: 2,
  forbidOnly: true,
  // A test that passes only on its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  // These bound a hang on a busy machine. No test measures speed.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    locale: 'en-US',
    timezoneId: 'America/New_York',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: execFileSync('./e2e/chromium.sh', { encoding: 'utf8' }).trim(),
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
