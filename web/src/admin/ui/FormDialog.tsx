import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { statusOf } from '../../api/error';
import { refresh } from '../../api/queryClient';
import { useFresh } from '../../lib/useFresh';
import { confirmUser, useSession } from '../../session/session';
import { Dialog } from '../../ui/Dialog';
import { toast } from '../../ui/Toasts';
import { warn } from '../../ui/Warnings';
import { ClashNotice } from './ClashNotice';
import { type Attempt, ClashError } from './edit';
import { Faults } from './Faults';
import { type Form, readForm } from './form';
import { type Fault, faultsIn } from './refusal';
import { SignedOutNotice } from './SignedOutNotice';

interface Props {
  title: string;
  action: string;
  /** In place of Cancel, where that word would mean the change itself. */
  keep?: string;
  danger?: boolean;
  wide?: boolean;
  /** Said once the change is made. */
  done: string;
  /** Returns the write's answer, for its warnings. */
  submit: (form: Form, attempt: Attempt) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

const warningsIn = (answer: unknown) => (answer as { warnings?: string[] } | undefined)?.warnings ?? [];

function refusalOf(form: HTMLFormElement, error: Error): Fault[] {
  if (statusOf(error) === 401) return [{ text: 'That was not done, because you were signed out. Try again.' }];
  if (statusOf(error) === 0) return [{ text: `${error.message}, so it is not known whether that was done.` }];
  return faultsIn(form, error);
}

/** Asks for, or confirms, one change. A refusal, or the end of the session, leaves what was typed in place. */
export function FormDialog({ title, action, keep = 'Cancel', danger, wide, done, submit, onClose, children }: Props) {
  const userId = useSession().me?.userId;
  const [author] = useState(userId);
  const element = useRef<HTMLFormElement>(null);
  const initial = useRef<Form>(null);
  useEffect(() => {
    initial.current = element.current && readForm(element.current);
  }, []);

  const [clash, setClash] = useState<ClashError>();
  // The second half of a double click must not overrule a change that the first half brought up.
  const clashIsFresh = useFresh(clash) && clash !== undefined;
  const [faults, setFaults] = useState<Fault[]>([]);
  const change = useMutation({
    async mutationFn(sent: { form: Form; attempt: Attempt; from: HTMLFormElement }) {
      // The window may belong to someone else by now, and would write as them.
      await confirmUser(author);
      return submit(sent.form, sent.attempt);
    },
    onSuccess(answer) {
      if (warningsIn(answer).length > 0) warn(done, warningsIn(answer));
      else toast(done);
      onClose();
      void refresh();
    },
    onError(error, { from }) {
      const found = refusalOf(from, error);
      // The dialog was closed while it waited, so the refusal stays on the page until it is dismissed.
      if (!from.isConnected)
        warn(
          `“${title}” ran into a problem`,
          found.map(({ text }) => text),
        );
      else if (error instanceof ClashError) setClash(error);
      else setFaults(found);
      // So that the page behind is right if the user gives up.
      if (error instanceof ClashError || statusOf(error) === 401) void refresh();
    },
  });
  const send = (keepTheirs: boolean) => {
    if (change.isPending || clashIsFresh || !element.current || !initial.current) return;
    const attempt = { initial: initial.current, seen: clash?.clashes ?? [], keepTheirs };
    setFaults([]);
    change.mutate({ form: readForm(element.current), attempt, from: element.current });
  };

  return (
    <Dialog title={title} shape={wide ? 'wide' : undefined} onClose={onClose}>
      <form
        ref={element}
        onSubmit={(event) => {
          event.preventDefault();
          send(false);
        }}
      >
        <div className="dialog-body stack">{children}</div>
        <div className="dialog-footer" data-fresh={clashIsFresh}>
          {userId !== author && <SignedOutNotice userId={author} />}
          {clash && <ClashNotice error={clash} />}
          {userId === author && <Faults faults={faults} />}
          <button type="button" className="button" onClick={onClose}>
            {keep}
          </button>
          {clash && (
            <button type="button" className="button" onClick={() => send(true)}>
              Keep theirs
            </button>
          )}
          <button className={danger ? 'button danger' : 'button primary'} aria-disabled={change.isPending}>
            {change.isPending && <span className="spinner" />}
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
