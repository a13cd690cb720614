import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTitle } from './PageHeader';

/** A whole page that has only a reason and a way on. */
export function DeadEnd({
  icon: Icon,
  title,
  text,
  children,
}: {
  icon: LucideIcon;
  title: string;
  text: string;
  children: ReactNode;
}) {
  useTitle(title);
  return (
    <div className="empty dead-end">
      <Icon />
      <h1>{title}</h1>
      <p>{text}</p>
      {children}
    </div>
  );
}
