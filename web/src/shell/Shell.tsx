import { type ReactNode, useEffect, useRef } from 'react';
import { useLocation } from 'wouter';
import { resumeIntents } from '../enroll/intents';
import { useSession } from '../session/session';
import { Toasts } from '../ui/Toasts';
import { Header } from './Header';

export function Shell({ children }: { children: ReactNode }) {
  const userId = useSession().me?.userId;
  useEffect(() => {
    if (userId) resumeIntents(userId);
  }, [userId]);

  // A new page starts at its top, for the keyboard as well as the eye.
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <>
      <Header />
      <main id="main" className="page stack" ref={main} tabIndex={-1}>
        {children}
      </main>
      <Toasts />
    </>
  );
}
