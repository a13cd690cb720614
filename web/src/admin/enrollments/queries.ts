import { useQuery } from '@tanstack/react-query';
import { api, call } from '../../api/client';
import { courseQuery } from '../../api/courses';
import { seatsIn } from '../../enroll/useEnrollments';

/** The ids of a student's seats. There are none while the id is half typed. */
export function useSeatsOf(userId: string) {
  const enrollments = useQuery({
    queryKey: ['seatsOf', userId],
    queryFn: () =>
      call(api.GET('/api/v1/users/{userId}/enrollments', { params: { path: { userId }, query: { current: true } } })),
    enabled: userId !== '',
  });
  return seatsIn(enrollments.data);
}

export const useCourseIfAny = (courseId = '') => useQuery({ ...courseQuery(courseId), enabled: courseId !== '' }).data;
