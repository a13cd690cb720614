import { useEffect, useState } from 'react';

// The usual limit between the two halves of a double click.
const gestureMs = 500;

/** Whether `shown` came on screen so lately that a tap on it was aimed at what was there before. */
export function useFresh(shown: unknown): boolean {
  const [settled, setSettled] = useState<{ shown: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled({ shown }), gestureMs);
    return () => clearTimeout(timer);
  }, [shown]);
  return !settled || settled.shown !== shown;
}
