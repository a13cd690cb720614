import { UserCourses } from '../users/UserCourses';
import { Carts } from './Carts';
import { Completions } from './Completions';
import { Holds } from './Holds';
import { StudentPermits } from './Permits';

/** What an adviser and an admin both see of a student. */
export function StudentRecord({ userId }: { userId: string }) {
  return (
    <>
      <UserCourses userId={userId} />
      <Holds userId={userId} />
      <StudentPermits userId={userId} />
      <Carts userId={userId} />
      <Completions key={userId} userId={userId} />
    </>
  );
}
