import { useEffect, useState } from 'react';
import type { Schemas } from '../api/client';
import { useSession } from '../session/session';

export type OwnTerm = Schemas['OwnTerm'];

/** A term as it is for this user. A course may have no term, or name one that has no rules. */
export const useOwnTerm = (termId?: string) => useSession().me?.terms.find((term) => term.termId === termId);

export const termName = ({ name, termId }: Pick<OwnTerm, 'name' | 'termId'>) => name ?? termId;

// A longer wait overflows setTimeout, which then fires at once.
const longestWaitMs = 2 ** 31 - 1;

/** Whether an instant has come, by the server's clock. Unlike a countdown, it wakes only then. */
export function useHasCome(instant?: string): boolean {
  const { clockOffsetMs = 0, serverTime } = useSession().me ?? {};
  const [deviceNow, setDeviceNow] = useState(Date.now);
  const at = instant ? Date.parse(instant) : Infinity;
  // A timer stands still while the device sleeps, but the session is read again when it wakes.
  const hasCome = at <= Math.max(deviceNow + clockOffsetMs, serverTime ? Date.parse(serverTime) : 0);
  useEffect(() => {
    if (hasCome || at === Infinity) return;
    const timer = setTimeout(() => setDeviceNow(Date.now()), Math.min(at - clockOffsetMs - Date.now(), longestWaitMs));
    return () => clearTimeout(timer);
  }, [hasCome, at, clockOffsetMs, deviceNow]);
  return hasCome;
}

export type Bar = 'DRAW_RUNNING' | 'REGISTRATION_CLOSED' | 'NOT_OPEN_YET' | 'ON_HOLD';

/** The refusal that any add in a term would get now. It only spares the student a click: the server judges. */
export function useBar(termId?: string): Bar | undefined {
  const term = useOwnTerm(termId);
  const [opened, closed] = [useHasCome(term?.opensAt), useHasCome(term?.closesAt)];
  if (closed) return 'REGISTRATION_CLOSED';
  if (term?.hold) return 'ON_HOLD';
  if (term?.drawRunning) return 'DRAW_RUNNING';
  return term?.opensAt && !opened ? 'NOT_OPEN_YET' : undefined;
}
