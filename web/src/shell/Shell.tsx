import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import { useLocation } from 'wouter';
import { keepIntentsOf } from '../enroll/intents';
import { PendingRequests } from '../enroll/PendingRequests';
import { useKeptFocus } from '../lib/useKeptFocus';
import { keepStoredOf } from '../plan/stored';
import { OfflineNotice } from '../session/OfflineNotice';
import { useSession } from '../session/session';
import { UnknownAccount } from '../session/SignInFailure';
import { WhoChanged } from '../session/WhoChanged';
import { LastingDialog } from '../ui/DialogButton';
import { Toasts } from '../ui/Toasts';
import { Warnings } from '../ui/Warnings';
import { Header } from './Header';

export function Shell({ children }: { children: ReactNode }) {
  const userId = useSession().me?.userId;
  useEffect(() => {
    keepIntentsOf(userId);
    // A session that merely runs out keeps its unsaved plan, until someone else signs in.
    if (userId) keepStoredOf(userId);
  }, [userId]);
  useKeptFocus();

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
        <WhoChanged />
        <UnknownAccount />
        <Fragment key={userId}>{children}</Fragment>
      </main>
      <LastingDialog />
      <div className="tray">
        <Toasts />
        <div className="tray-notices" aria-live="polite">
          <OfflineNotice />
          <PendingRequests />
          <Warnings />
        </div>
      </div>
    </>
  );
}
