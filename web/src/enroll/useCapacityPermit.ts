import { useQuery } from '@tanstack/react-query';
import type { Course } from '../api/client';
import { permitsQuery } from '../api/records';
import { covers } from '../catalog/sections';
import { useSession } from '../session/session';

/** Tells whether the student may add a course that is full. Their permits are read only once that matters. */
export function useCapacityPermit(matters: boolean) {
  const { me } = useSession();
  const { data: permits = [] } = useQuery({
    ...permitsQuery(me?.userId ?? ''),
    enabled: matters && me?.role === 'STUDENT',
    // Each row that fills in a rush would otherwise read them again. A notification does that.
    staleTime: Infinity,
    refetchOnWindowFocus: 'always',
  });
  return (course: Course) =>
    permits.some((permit) => !permit.expired && permit.waives.includes('CAPACITY') && covers(permit, course));
}
