import type { ComponentProps } from 'react';
import { type Right, useRights } from '../../session/rights';
import { DialogButton } from '../../ui/DialogButton';
import { FormDialog } from './FormDialog';

type Props = Omit<ComponentProps<typeof FormDialog>, 'onClose'> &
  Omit<ComponentProps<typeof DialogButton>, 'children' | 'lasting'> & { right?: Right };

/** A button that opens a FormDialog. It shows only to those with the right, who are admins unless it names another. */
export function ChangeButton({ label, subject, look, right = 'edit', ...dialog }: Props) {
  if (!useRights()[right]) return null;
  return (
    <DialogButton label={label} subject={subject} look={look} lasting>
      {(close) => <FormDialog {...dialog} onClose={close} />}
    </DialogButton>
  );
}
