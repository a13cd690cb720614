import { useMutation } from '@tanstack/react-query';
import { api, call, type Schemas } from '../../api/client';
import { refresh } from '../../api/queryClient';
import { count } from '../../lib/format';
import { useRights } from '../../session/rights';
import { toast } from '../../ui/Toasts';

export function RetryMail({ label, choice }: { label: string; choice: Schemas['MailChoice'] }) {
  const retry = useMutation({
    mutationFn: () => call(api.POST('/api/v1/admin/mail/retry', { body: choice })),
    onSuccess: ({ queued }) => {
      toast(`${count(queued, 'message')} queued again.`);
      return refresh('mail');
    },
    onError: (error) => toast(`${error.message}.`),
  });
  if (!useRights().operate) return null;
  return (
    <button type="button" className="button small" disabled={retry.isPending} onClick={() => retry.mutate()}>
      {label}
    </button>
  );
}
