import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'wouter';

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Registrar`;
  }, [title]);
}

interface Props {
  title: string;
  lead?: ReactNode;
  back?: { href: string; label: string };
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, lead, back, children }: Props) {
  useTitle(title);
  return (
    <div className="page-header">
      <div>
        {back && (
          <Link href={back.href} className="back">
            <ChevronLeft />
            {back.label}
          </Link>
        )}
        <h1>{title}</h1>
        {lead && <p className="lead">{lead}</p>}
      </div>
      {children && <div className="actions">{children}</div>}
    </div>
  );
}
