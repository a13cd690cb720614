import { useQuery } from '@tanstack/react-query';
import { api, call, type Enrollment } from '../api/client';
import { refresh } from '../api/queryClient';
import { isWaiting } from '../schedule/week';
import { useSession } from '../session/session';

let processingSince: number | undefined;

async function load(userId: string): Promise<Enrollment[]> {
  const list = await call(
    api.GET('/api/v1/users/{userId}/enrollments', { params: { path: { userId }, query: { current: true } } }),
  );
  if (list.some(({ status }) => status === 'PROCESSING')) {
    processingSince ??= Date.now();
  } else if (processingSince) {
    processingSince = undefined;
    void refresh('courses'); // The seat counts have only now caught up.
  }
  return list;
}

function pollMs(list: Enrollment[] = [], positions: boolean): number {
  // Quick at first, and slower the longer the backlog proves to be.
  if (processingSince) return Math.min(Math.max((Date.now() - processingSince) / 2, 400), 10_000);
  // A step up a waitlist comes with no notification.
  return positions && list.some(({ position }) => position) ? 5000 : 30_000;
}

/** The ids of the courses in which a student has a seat. */
export const seatsIn = (enrollments: Enrollment[] = []) =>
  enrollments.filter((one) => !isWaiting(one)).map(({ courseId }) => courseId);

/** The student's enrollments, without archived terms. Each observer that polls has a timer, so only one on a page should. */
export function useEnrollments({ poll = false, positions = false } = {}) {
  const { me } = useSession();
  return useQuery({
    queryKey: ['enrollments', me?.userId],
    queryFn: () => load(me?.userId ?? ''),
    enabled: me?.role === 'STUDENT',
    refetchInterval: ({ state }) => poll && pollMs(state.data, positions),
    refetchOnMount: poll,
  });
}
