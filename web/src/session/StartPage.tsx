import { UserRound } from 'lucide-react';
import { Link, Redirect } from 'wouter';
import { DeadEnd } from '../ui/DeadEnd';
import { useRights } from './rights';
import { useSession } from './session';

/** Where a sign-in leads, unless another page asked for it. */
export function StartPage() {
  const { me } = useSession();
  const may = useRights();
  if (!me || may.enroll) return <Redirect to="/" replace />;
  if (may.monitor) return <Redirect to="/admin" replace />;
  if (may.advise) return <Redirect to="/advising" replace />;
  if (may.teach) return <Redirect to="/teaching" replace />;
  return (
    <DeadEnd
      icon={UserRound}
      title="This account has no rights yet"
      text="Staff can’t enroll. The registrar’s office can name you as a course’s instructor, or make you an adviser, a viewer or an operator."
    >
      <Link href="/" className="button">
        Browse the catalog
      </Link>
    </DeadEnd>
  );
}
