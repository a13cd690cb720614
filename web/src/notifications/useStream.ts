import { useEffect } from 'react';
import { crowdDelayMs, isIdle } from '../api/pace';
import { refresh } from '../api/queryClient';
import { toast } from '../ui/Toasts';
import { follow } from './follow';

const staleAfter: Record<string, string[]> = {
  HOLD_PLACED: ['me', 'holds'],
  HOLD_LIFTED: ['me', 'holds'],
  PERMIT_GRANTED: ['check', 'permits'],
  DRAW_RESULT: ['own draws', 'me', 'courses'],
  TIME_CHANGED: ['courses'],
  ROOM_CHANGED: ['courses'],
  COURSE_RESTORED: ['courses'],
};

/** Shows notifications as they come, and reads again what they may have changed. */
export function useStream(userId: string) {
  useEffect(() => {
    let refreshing: number | undefined;
    let dueAt = Infinity;
    // One refresh serves a burst. A draw tells everyone at once, so a page that nobody is using takes its time.
    const stale = new Set<string>();
    const refreshSoon = (keys: string[] = []) => {
      for (const key of keys) stale.add(key);
      const at = Date.now() + (isIdle() ? crowdDelayMs() : 200);
      if (at >= dueAt) return;
      dueAt = at;
      clearTimeout(refreshing);
      refreshing = window.setTimeout(() => {
        dueAt = Infinity;
        void refresh('notifications', 'enrollments', ...stale);
        stale.clear();
      }, at - Date.now());
    };
    const stop = follow(userId, {
      onStart: refreshSoon,
      onNotification({ message, type }) {
        toast(message);
        refreshSoon(staleAfter[type]);
      },
      onRefused: () => void refresh('me'),
    });
    return () => {
      clearTimeout(refreshing);
      stop();
    };
  }, [userId]);
}
