import type { components } from '../../src/api/schema';
import type { Office } from './office';

type Day = components['schemas']['Meeting']['days'][number];

/** Makes a term with one offering: lectures 1 and 2, labs 11 and 12 for the first, and lab 21 for the second. */
export async function makeOffering(office: Office, termId: string) {
  await office.send('PUT', `/admin/terms/${termId}`, { name: `Generated ${termId}`, maxCredits: 18 });
  const id = (section: number) => `${termId}-${section}`;
  const make = (section: number, component: string, group: string, day: Day, needs: string[]) =>
    office.course(id(section), {
      termId,
      courseName: 'Generated Chemistry',
      code: 'GEN 101',
      number: String(9000 + section),
      section: String(section),
      component,
      group,
      needs,
      ...(component === 'LAB' ? { credits: 0 } : { credits: 3, creditsMax: 5 }),
      instructors: [{ name: `Generated Teacher ${section}` }],
      meetings: [{ days: [day], start: '10:00', end: '11:00', room: `Hall ${section}` }],
    });
  await make(11, 'LAB', 'A', 'WED', []);
  await make(1, 'LEC', 'A', 'MON', ['LAB']);
  await office.send('PATCH', `/courses/${id(11)}`, { needs: ['LEC'] });
  await make(12, 'LAB', 'A', 'THU', ['LEC']);
  await make(2, 'LEC', 'B', 'TUE', ['LAB']);
  await make(21, 'LAB', 'B', 'FRI', ['LEC']);
  return id;
}
