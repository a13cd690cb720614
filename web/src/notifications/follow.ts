import { EventSource } from 'eventsource';
import type { Schemas } from '../api/client';
import { identityHeaders } from '../api/identity';
import { crowdDelayMs, quietMs } from '../api/pace';

interface Listener {
  onNotification: (notification: Schemas['Notification']) => void;
  /** The stream began from now, so what came before is not in it. */
  onStart: () => void;
  /** The user is no longer the one who is signed in. */
  onRefused: () => void;
}

/** A stream opens with an id and no data. A browser would resume from it, but the library passes over it. */
function watchPosition(response: Response, onPosition: (id: string) => void): Response {
  if (!response.ok || !response.body) return response;
  let first = true;
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      const id = first && /^id: (\d+)\n/m.exec(new TextDecoder().decode(chunk))?.[1];
      if (id) onPosition(id);
      first = false;
      out.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(watcher), response);
}

/** Follows a user's notifications while the page is shown, and resumes after any break. Returns how to stop. */
export function follow(userId: string, listener: Listener): () => void {
  let source: EventSource | undefined;
  let reopening: number | undefined;
  let position: string | undefined;
  let failures = 0;

  const close = () => {
    clearTimeout(reopening);
    source?.close();
  };
  const openAfter = (ms: number) => {
    close();
    // A browser allows six connections to a host, so hidden tabs must not each hold one.
    if (document.hidden) return;
    reopening = window.setTimeout(() => (quietMs() ? openAfter(quietMs() + crowdDelayMs()) : open()), ms);
  };
  const open = () => {
    const resumed = position === undefined ? undefined : { 'Last-Event-ID': position };
    // The browser's own EventSource can't send the identity header.
    source = new EventSource(`/api/v1/users/${encodeURIComponent(userId)}/notifications/stream`, {
      fetch: async (url, init) => {
        const headers = { ...init.headers, ...identityHeaders(), ...resumed };
        return watchPosition(await fetch(url, { ...init, headers }), (id) => (position = id));
      },
    });
    source.onopen = () => {
      failures = 0;
      if (!resumed) listener.onStart();
    };
    source.addEventListener('notification', (event: MessageEvent<string>) => {
      position = event.lastEventId;
      listener.onNotification(JSON.parse(event.data) as Schemas['Notification']);
    });
    // Left to itself, every page of a server that restarts would be back two seconds later.
    source.onerror = ({ code }) => {
      if (code === 401 || code === 403) listener.onRefused();
      openAfter(crowdDelayMs(failures++));
    };
  };
  const onShown = () => openAfter(0);
  const onOnline = () => openAfter(Math.random() * 2000);

  if (!document.hidden) open();
  document.addEventListener('visibilitychange', onShown);
  addEventListener('online', onOnline);
  return () => {
    document.removeEventListener('visibilitychange', onShown);
    removeEventListener('online', onOnline);
    close();
  };
}
