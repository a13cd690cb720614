import { X } from 'lucide-react';
import { createStore } from '../lib/store';
import { Notice } from './Notice';

const shown = createStore<{ title: string; warnings: string[] }[]>([]);

/** Unlike a toast, this stays until it is dismissed. */
export const warn = (title: string, warnings: string[]) => shown.update((old) => [...old, { title, warnings }]);

export function Warnings() {
  return shown.useValue().map((entry, i) => (
    <Notice
      key={i}
      tone="warn"
      title={entry.title}
      aside={
        <button
          className="icon-button"
          aria-label="Dismiss"
          onClick={() => shown.update((old) => old.filter((other) => other !== entry))}
        >
          <X />
        </button>
      }
    >
      {entry.warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Notice>
  ));
}
