import { makeDeadLetter } from './deadLetter';
import type { Office } from './office';
import type { Server } from './server';

const inDays = (days: number) => new Date((Math.floor(Date.now() / 3_600_000) + days * 24) * 3_600_000);

/** Gives every page something to show: a busy student, a full course, a hold and a dead letter. */
export async function setScene(server: Server, office: Office) {
  const student = office.student();
  const others = Array.from({ length: 18 }, office.student);
  const courses = Array.from({ length: 7 }, (_, i) => `SCENE-${i}`);
  const [full = '', ...open] = courses;
  await office.send('PUT', '/admin/terms/SPRING', { maxCredits: 18, closesAt: inDays(20), dropDeadline: inDays(40) });
  await office.send('PUT', '/admin/terms/SUMMER', { maxCredits: 8 });
  await office.send('PUT', `/admin/terms/SUMMER/students/${student}`, {
    opensAt: inDays(2),
    hold: 'Unpaid library fine',
  });
  for (const [i, courseId] of courses.entries()) {
    await office.course(courseId, {
      termId: i < 5 ? 'SPRING' : undefined,
      totalCapacity: courseId === full ? others.length : 40,
      credits: 3,
      meetings: [{ days: i % 2 ? ['MON', 'WED'] : ['TUE', 'THU'], start: `${10 + i}:00`, end: `${10 + i}:50` }],
    });
  }
  await Promise.all(
    others.map(async (other, i) => {
      for (const courseId of [full, ...open.filter((_, j) => j * 2 < i)]) await office.enroll(other, courseId);
    }),
  );
  for (const courseId of open.slice(0, 4))
    await office.send('POST', '/admin/enrollments', { userId: student, courseId, reason: 'Required course' });
  await office.enroll(student, full, true);
  await office.settled(student);
  await makeDeadLetter(server, office, office.student(), open[5] ?? '');
  return { student, full };
}
