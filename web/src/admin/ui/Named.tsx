import { Link } from 'wouter';
import { pathTo } from '../../lib/url';
import { useRights } from '../../session/rights';

/** A course, user or term, with a detail under it. It links to a page that the user may open, if there is one. */
export function Named({
  kind,
  id,
  name = id,
  detail,
  base: given,
}: {
  kind: 'courses' | 'users' | 'terms';
  id: string;
  name?: string;
  detail?: string;
  /** In place of the usual page's. */
  base?: string;
}) {
  const may = useRights();
  const outside = { courses: '/courses', users: may.advise && '/advising', terms: undefined };
  const base = given ?? (may.view ? `/admin/${kind}` : outside[kind]);
  return (
    <div className="named">
      {base ? <Link href={pathTo(base, id)}>{name}</Link> : <strong>{name}</strong>}
      {detail && <small>{detail}</small>}
    </div>
  );
}
