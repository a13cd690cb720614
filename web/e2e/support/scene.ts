import type { components } from '../../src/api/schema';
import { makeDeadLetter } from './deadLetter';
import type { Office } from './office';
import type { Server } from './server';

type Course = components['schemas']['Course'];

const inDays = (days: number) => new Date((Math.floor(Date.now() / 3_600_000) + days * 24) * 3_600_000);

/** Gives every page something to show: a busy student, a full course, a hold and a dead letter. */
export async function setScene(server: Server, office: Office) {
  const student = office.student();
  const others = Array.from({ length: 18 }, office.student);
  const { content } = await office.send<{ content: Course[] }>('GET', '/courses?size=200');
  const courses = content
    .filter(({ meetings, availableSeats }) => meetings.length > 0 && availableSeats > others.length)
    .filter((_, i) => i % 11 === 0)
    .slice(0, 10)
    .map(({ courseId }) => courseId);
  const [full = '', ...open] = courses;
  await office.send('PUT', '/admin/terms/SPRING', { maxCredits: 18, closesAt: inDays(20), dropDeadline: inDays(40) });
  await office.send('PUT', '/admin/terms/SUMMER', { maxCredits: 8 });
  await office.send('PUT', `/admin/terms/SUMMER/students/${student}`, {
    opensAt: inDays(2),
    hold: 'Unpaid library fine',
  });
  // Earlier tests on this server may have taken seats in it.
  const { enrollmentCount } = await office.send<Course>('GET', `/courses/${full}`);
  await office.send('PATCH', `/courses/${full}`, { totalCapacity: enrollmentCount + others.length });
  await Promise.all(
    others.map(async (other, i) => {
      for (const courseId of [full, ...open.filter((_, j) => j * 2 < i)]) await office.enroll(other, courseId);
    }),
  );
  for (const courseId of [full, ...open.slice(0, 4)])
    await office.send('PATCH', `/courses/${courseId}`, { termId: 'SPRING' });
  for (const courseId of open.slice(0, 4))
    await office.send('POST', '/admin/enrollments', { userId: student, courseId, reason: 'Required course' });
  await office.enroll(student, full, true);
  await office.settled(student);
  await makeDeadLetter(server, office, office.student(), open[5] ?? '');
  return { student, full };
}
