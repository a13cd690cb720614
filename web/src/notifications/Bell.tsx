import { Bell as BellIcon } from 'lucide-react';
import { useState } from 'react';
import { Inbox } from './Inbox';
import { useNotifications } from './queries';
import { useStream } from './useStream';

export function Bell({ userId }: { userId: string }) {
  useStream(userId);
  const [open, setOpen] = useState(false);
  const unread = useNotifications(userId, 0).data?.unreadCount ?? 0;
  return (
    <>
      <button
        className="icon-button bell"
        aria-haspopup="dialog"
        aria-label={unread ? `Notifications, ${unread} unread` : 'Notifications'}
        onClick={() => setOpen(true)}
      >
        <BellIcon />
        {unread > 0 && <span>{unread > 99 ? '99+' : unread}</span>}
      </button>
      {open && <Inbox userId={userId} onClose={() => setOpen(false)} />}
    </>
  );
}
