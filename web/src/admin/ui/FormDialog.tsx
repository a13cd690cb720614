import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { refresh } from '../../api/queryClient';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/Notice';
import { toast } from '../../ui/Toasts';
import { type Form, readForm } from './form';

interface Props {
  title: string;
  action: string;
  danger?: boolean;
  wide?: boolean;
  /** Said once the change is made. */
  done: string;
  submit: (form: Form) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks for, or confirms, one change. A refusal leaves what was typed in place. */
export function FormDialog({ title, action, danger, wide, done, submit, onClose, children }: Props) {
  const change = useMutation({
    mutationFn: submit,
    onSuccess() {
      toast(done);
      onClose();
      void refresh();
    },
  });
  return (
    <Dialog title={title} shape={wide ? 'wide' : undefined} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!change.isPending) change.mutate(readForm(event.currentTarget));
        }}
      >
        <div className="dialog-body stack">{children}</div>
        <div className="dialog-footer">
          {change.error && <Notice tone="bad">{change.error.message}</Notice>}
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className={danger ? 'button danger' : 'button primary'} aria-disabled={change.isPending}>
            {change.isPending && <span className="spinner" />}
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
