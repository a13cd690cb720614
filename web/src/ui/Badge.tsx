import type { ReactNode } from 'react';
import type { Tone } from './Notice';

export function Badge({ tone, busy, children }: { tone?: Tone; busy?: boolean; children: ReactNode }) {
  return (
    <span className={`badge ${tone ?? ''}`}>
      {busy && <span className="spinner" />}
      {children}
    </span>
  );
}
