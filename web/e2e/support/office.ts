import { expect } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import type { components } from '../../src/api/schema';
import { claimId } from './ids';

type Schemas = components['schemas'];

export const admin = 'ADMIN-001';

// The generated students after these have courses already.
const blankStudents = 300;

/** Sets a test's scene through the API. */
export class Office {
  private students = 0;

  constructor(private readonly url: string) {}

  async send<T>(method: string, path: string, body?: unknown, userId = admin): Promise<T> {
    claimId(method, path, JSON.stringify(body));
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { 'X-User-Id': userId, 'Idempotency-Key': randomUUID(), 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return JSON.parse(text || 'null') as T;
  }

  /** A generated student whom no other test has used. */
  student = () => {
    if (++this.students > blankStudents) throw new Error('The generated students are used up. Make one with user().');
    return `STU-${String(this.students).padStart(5, '0')}`;
  };

  /** A new user, with no tags or completions. */
  async user(userId: string, details: Partial<Schemas['NewUser']> = {}) {
    const email = `${userId.toLowerCase()}@example.edu`;
    await this.send('POST', '/admin/users', { userId, username: `Generated user ${userId}`, email, ...details });
    return userId;
  }

  course = (courseId: string, details: Partial<Schemas['NewCourse']> = {}) =>
    this.send('POST', '/courses', {
      courseId,
      courseName: `Generated course ${courseId}`,
      totalCapacity: 10,
      credits: 4,
      ...details,
    });

  enroll = (userId: string, courseId: string, waitlist = false) =>
    this.send('POST', '/enrollments', { courseId, waitlist }, userId);

  enrollWith = (userId: string, courseId: string, ...others: string[]) =>
    this.send('POST', '/enrollments', { courseId, with: others }, userId);

  drop = (userId: string, courseId: string) => this.send('DELETE', `/enrollments/${courseId}`, undefined, userId);

  /** The statuses of a student's enrollments, by course. */
  async statuses(userId: string) {
    const list = await this.send<Schemas['StudentEnrollment'][]>('GET', `/users/${userId}/enrollments`);
    return Object.fromEntries(list.map(({ courseId, status }) => [courseId, status]));
  }

  async settled(userId: string) {
    await expect.poll(async () => Object.values(await this.statuses(userId))).not.toContain('PROCESSING');
  }
}
