import type { ReactNode } from 'react';

/** What a panel says in place of an empty table. A whole page uses Empty. */
export const Nothing = ({ children }: { children: ReactNode }) => <p className="panel-body muted">{children}</p>;
