import { useState } from 'react';
import { Link } from 'wouter';
import { dateTime } from '../lib/format';
import { Dialog } from '../ui/Dialog';
import { Empty } from '../ui/Empty';
import { Loaded } from '../ui/Loaded';
import { Pager } from '../ui/Pager';
import { useMarkRead, useNotifications } from './queries';

export function Inbox({ userId, onClose }: { userId: string; onClose: () => void }) {
  const [page, setPage] = useState(0);
  const notifications = useNotifications(userId, page);
  const markRead = useMarkRead(userId);
  return (
    <Dialog title="Notifications" shape="drawer" onClose={onClose}>
      <Loaded query={notifications}>
        {(list) =>
          list.totalElements === 0 ? (
            <Empty title="Nothing yet" text="News appears here as it happens." />
          ) : (
            <>
              <div className="inbox-bar">
                <span>{list.unreadCount} unread</span>
                <button
                  className="button small"
                  disabled={list.unreadCount === 0}
                  onClick={() => markRead.mutate({ all: true })}
                >
                  Mark all as read
                </button>
              </div>
              <ul className="inbox">
                {list.content.map(({ id, message, payload, read, createdAt }) => (
                  <li key={id} className={read ? undefined : 'unread'}>
                    <Link
                      href={payload.link}
                      onClick={() => {
                        if (!read) markRead.mutate({ ids: [id] });
                        onClose();
                      }}
                    >
                      {!read && <span className="visually-hidden">Unread: </span>}
                      {message}
                      <small>{dateTime(createdAt)}</small>
                    </Link>
                  </li>
                ))}
              </ul>
              <Pager of={list} onPage={setPage} />
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
