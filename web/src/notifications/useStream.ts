import { EventSource } from 'eventsource';
import { useEffect } from 'react';
import type { Schemas } from '../api/client';
import { retryDelayMs } from '../api/error';
import { identityHeaders } from '../api/identity';
import { refresh } from '../api/queryClient';
import { toast } from '../ui/Toasts';

const staleAfter: Record<string, string[]> = {
  HOLD_PLACED: ['me', 'holds'],
  HOLD_LIFTED: ['me', 'holds'],
  PERMIT_GRANTED: ['permits'],
  DRAW_RESULT: ['me', 'courses'],
};

/** Shows notifications as they come, and reads again what they may have changed. */
export function useStream(userId: string) {
  useEffect(() => {
    let source: EventSource | undefined;
    let reopening: number | undefined;
    let refreshing: number | undefined;
    let failures = 0;

    // One refresh serves a burst.
    const stale = new Set<string>();
    const refreshSoon = (keys: string[] = []) => {
      for (const key of keys) stale.add(key);
      refreshing ??= window.setTimeout(() => {
        refreshing = undefined;
        void refresh('notifications', 'enrollments', ...stale);
        stale.clear();
      }, 200);
    };
    const close = () => {
      clearTimeout(reopening);
      source?.close();
    };
    const open = () => {
      close();
      // A browser allows six connections to a host, so hidden tabs must not each hold one.
      if (document.hidden) return;
      // The browser's own EventSource can't send the identity header.
      const opened = new EventSource(`/api/v1/users/${encodeURIComponent(userId)}/notifications/stream`, {
        fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...identityHeaders() } }),
      });
      opened.onopen = () => {
        failures = 0;
        refreshSoon();
      };
      opened.addEventListener('notification', (event: MessageEvent<string>) => {
        const { message, type } = JSON.parse(event.data) as Schemas['Notification'];
        toast(message);
        refreshSoon(staleAfter[type]);
      });
      // It reconnects by itself after a break, but not after a 429 or a 503.
      opened.onerror = (error) => {
        if (opened.readyState === EventSource.CLOSED)
          reopening = window.setTimeout(open, retryDelayMs(++failures, error));
      };
      source = opened;
    };

    open();
    document.addEventListener('visibilitychange', open);
    return () => {
      document.removeEventListener('visibilitychange', open);
      clearTimeout(refreshing);
      close();
    };
  }, [userId]);
}
