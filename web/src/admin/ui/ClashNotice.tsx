import { Notice } from '../../ui/Notice';
import type { ClashError } from './edit';

export function ClashNotice({ error: { message, clashes } }: { error: ClashError }) {
  return (
    <Notice tone="bad" title={message}>
      <ul className="clashes">
        {clashes.map(({ field, label, text }) => (
          <li key={field}>
            {label} is now {text ? <strong>{text}</strong> : 'blank'}
          </li>
        ))}
      </ul>
      Nothing of yours is saved yet. If you go on, yours replaces theirs.
    </Notice>
  );
}
