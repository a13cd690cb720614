import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import { createStore } from '../lib/store';

const lastingDialog = createStore<ReactNode>(null);

interface Props {
  label: string;
  /** What the button acts on, for those who hear it apart from its row. */
  subject?: string;
  look?: string;
  /** The dialog outlasts the button, so that what is typed in it does not go with a row or a session. */
  lasting?: boolean;
  /** Called once, at the click, so that new data can't change what an open dialog asks. */
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, subject, look = '', lasting, children }: Props) {
  const [ownDialog, setOwnDialog] = useState<ReactNode>();
  const open = () => {
    const show: typeof lastingDialog.update = lasting ? lastingDialog.update : setOwnDialog;
    // A slow request may close its dialog when another has taken its place.
    const dialog: ReactNode = children(() => show((shown) => (shown === dialog ? null : shown)));
    show(() => dialog);
  };
  return (
    <>
      <button
        type="button"
        className={`button ${look}`}
        aria-haspopup="dialog"
        aria-label={subject && `${label} ${subject}`}
        onClick={open}
      >
        {label}
      </button>
      {ownDialog}
    </>
  );
}

/** Holds the lasting dialog, until it is closed or the page changes. */
export function LastingDialog() {
  const [path] = useLocation();
  useEffect(() => () => lastingDialog.update(() => null), [path]);
  return lastingDialog.useValue();
}
