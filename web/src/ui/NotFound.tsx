import { Compass } from 'lucide-react';
import { Link } from 'wouter';
import { DeadEnd } from './DeadEnd';

export function NotFound({ what = 'Page' }: { what?: string }) {
  return (
    <DeadEnd
      icon={Compass}
      title={`${what} not found`}
      text="The address may be mistyped, or what it led to was removed."
    >
      <Link href="/" className="button">
        Browse the catalog
      </Link>
    </DeadEnd>
  );
}
