import { useEffect, useState } from 'react';
import { useSession } from './session';

/** The milliseconds until an instant by the server's clock, anew each second until it has come. */
export function useTimeLeft(instant?: string): number {
  const clockOffsetMs = useSession().me?.clockOffsetMs ?? 0;
  const [deviceNow, setDeviceNow] = useState(Date.now);
  const leftMs = instant ? Date.parse(instant) - deviceNow - clockOffsetMs : 0;
  useEffect(() => {
    if (leftMs <= 0) return;
    const timer = setTimeout(() => setDeviceNow(Date.now()), leftMs % 1000 || 1000);
    return () => clearTimeout(timer);
  }, [leftMs]);
  return leftMs;
}
