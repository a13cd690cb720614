import { test } from '@playwright/test';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** What a request to the API makes, if it can make a course, a user, a term or a pool. */
function madeBy(method: string, path: string, body?: string | null) {
  const field = (name: string) => (JSON.parse(body ?? '{}') as Record<string, string>)[name];
  if (method === 'POST' && path === '/courses') return `course ${field('courseId')}`;
  if (method === 'POST' && path === '/admin/users') return `user ${field('userId')}`;
  const [, kind, id] = /^\/admin\/(term|pool)s\/([^/?]+)$/.exec(path) ?? [];
  return method === 'PUT' && id ? `${kind} ${decodeURIComponent(id)}` : undefined;
}

/**
 * Throws if a request would make something that another test of this run made. The record is kept in files, since a
 * failure gives the remaining tests a new process and a new server, on which a shared id would pass unseen.
 */
export function claimId(method: string, path: string, body?: string | null) {
  const made = madeBy(method, path, body);
  if (!made) return;
  const { project, titlePath } = test.info();
  const folder = join(project.outputDir, 'ids');
  const [file, claimant] = [join(folder, encodeURIComponent(made)), titlePath.join(' › ')];
  mkdirSync(folder, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, claimant);
  const owner = readFileSync(file, 'utf8');
  if (owner !== claimant) throw new Error(`The ${made} belongs to "${owner}". Give this test an id of its own.`);
}
