import { Field } from '../../ui/Field';

export function ReasonField({
  hint = 'It goes into the audit trail.',
  optional,
}: {
  hint?: string;
  optional?: boolean;
}) {
  return (
    <Field label={optional ? 'Reason, if any' : 'Reason'} hint={hint}>
      <input name="reason" required={!optional} maxLength={500} />
    </Field>
  );
}
