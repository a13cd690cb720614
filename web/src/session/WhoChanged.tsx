import { useState } from 'react';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { useSession } from './session';

/** Says so when the window no longer belongs to the person who was using it. */
export function WhoChanged() {
  const { me } = useSession();
  const [known, setKnown] = useState(me?.userId);
  if (me && !known) setKnown(me.userId);
  if (!known || known === me?.userId) return null;
  if (!me)
    return (
      <Notice tone="warn" title="You are signed out">
        Your session ran out, or was ended in another window. Nothing more is sent in your name.
      </Notice>
    );
  const accept = () => setKnown(me.userId);
  // The page looks much the same for the next person, so a notice could be missed.
  return (
    <Dialog title="Someone else has signed in" onClose={accept}>
      <p className="dialog-body">
        {me.username} ({me.userId}) signed in from another window, so this one is now theirs too. Nothing more is sent
        for {known}.
      </p>
      <div className="dialog-footer">
        <button className="button primary" onClick={accept}>
          Continue as {me.userId}
        </button>
      </div>
    </Dialog>
  );
}
