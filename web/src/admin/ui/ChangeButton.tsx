import type { ComponentProps } from 'react';
import { DialogButton } from '../../ui/DialogButton';
import { FormDialog } from './FormDialog';

type Props = Omit<ComponentProps<typeof FormDialog>, 'onClose'> &
  Omit<ComponentProps<typeof DialogButton>, 'children' | 'lasting'>;

/** A button that opens a FormDialog. */
export function ChangeButton({ label, subject, look, ...dialog }: Props) {
  return (
    <DialogButton label={label} subject={subject} look={look} lasting>
      {(close) => <FormDialog {...dialog} onClose={close} />}
    </DialogButton>
  );
}
