import { useState } from 'react';
import { signOut } from '../api/identity';
import { keepIntentsOf } from '../enroll/intents';
import { drafts } from '../plan/saving';
import { keepStoredOf } from '../plan/stored';
import { Dialog } from '../ui/Dialog';
import { toast } from '../ui/Toasts';

/** Asks first if signing out would discard edits of a plan. */
export function SignOutButton() {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const leave = () => {
    close();
    // First, so that they go even if the server can't be told.
    keepIntentsOf();
    keepStoredOf();
    signOut().catch(() => toast('You are still signed in. Try again.'));
  };
  return (
    <>
      <button className="button small" onClick={() => (drafts.any() ? setAsking(true) : leave())}>
        Sign out
      </button>
      {asking && (
        <Dialog title="Sign out without saving?" onClose={close}>
          <p className="dialog-body">
            The last changes to your plan have not reached the server. Signing out removes them from this device.
          </p>
          <div className="dialog-footer">
            <button className="button" onClick={close}>
              Stay signed in
            </button>
            <button className="button danger" onClick={leave}>
              Discard and sign out
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
