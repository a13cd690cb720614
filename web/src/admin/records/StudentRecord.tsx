import { UserCourses } from '../users/UserCourses';
import { Carts } from './Carts';
import { Completions } from './Completions';
import { Holds } from './Holds';
import { StudentPermits } from './Permits';

/** What an adviser and an admin both see of a student. One who is not `active` can be given nothing new. */
export function StudentRecord({ userId, active }: { userId: string; active: boolean }) {
  return (
    <>
      <UserCourses userId={userId} active={active} />
      <Holds userId={userId} active={active} />
      <StudentPermits userId={userId} active={active} />
      <Carts userId={userId} />
      <Completions key={userId} userId={userId} />
    </>
  );
}
