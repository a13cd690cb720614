import { expect } from '@playwright/test';
import type { Office } from './office';
import type { Server } from './server';

/** Has Postgres refuse one student's enrollment, and then removes the cause. */
export async function makeDeadLetter(server: Server, office: Office, userId: string, courseId: string) {
  await server.sql(`ALTER TABLE enrollments ADD CONSTRAINT refuses_one CHECK (user_id <> '${userId}') NOT VALID`);
  await office.enroll(userId, courseId);
  await expect.poll(async () => JSON.stringify(await office.send('GET', '/admin/dlq'))).toContain(userId);
  await server.sql('ALTER TABLE enrollments DROP CONSTRAINT refuses_one');
}

/** Tests count the dead letters, so one that makes any ends with this. */
export async function purgeDeadLetters(office: Office) {
  await office.send('DELETE', '/admin/dlq?all=true');
  await expect.poll(() => office.send('GET', '/admin/dlq')).toHaveProperty('totalElements', 0);
}
