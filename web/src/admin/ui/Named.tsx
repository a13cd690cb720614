import { Link } from 'wouter';
import { pathTo } from '../../lib/url';

/** A link to a course, user or term, with a detail under it. */
export function Named({
  kind,
  id,
  name = id,
  detail,
}: {
  kind: 'courses' | 'users' | 'terms';
  id: string;
  name?: string;
  detail?: string;
}) {
  return (
    <div className="named">
      <Link href={pathTo(`/admin/${kind}`, id)}>{name}</Link>
      {detail && <small>{detail}</small>}
    </div>
  );
}
