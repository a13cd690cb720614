import { type ReactNode, useState } from 'react';

interface Props {
  label: string;
  /** What the button acts on, for those who hear it apart from its row. */
  subject?: string;
  look?: string;
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, subject, look = '', children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className={`button ${look}`}
        aria-haspopup="dialog"
        aria-label={subject && `${label} ${subject}`}
        onClick={() => setOpen(true)}
      >
        {label}
      </button>
      {open && children(() => setOpen(false))}
    </>
  );
}
