import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { toast } from '../../ui/Toasts';

/** Fetches a file and saves it. A plain link could not carry the identity header. */
export function ExportButton({
  name,
  type = 'csv',
  label = 'Export',
  load,
}: {
  name: string;
  type?: 'csv' | 'zip' | 'json';
  label?: string;
  load: () => Promise<Blob>;
}) {
  const save = useMutation({
    mutationFn: load,
    onSuccess(file) {
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement('a'), { href, download: `${name}.${type}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    onError: (error) => toast(`Nothing was exported. ${error.message}.`),
  });
  return (
    <button className="button" disabled={save.isPending} onClick={() => save.mutate()}>
      {save.isPending ? <span className="spinner" /> : <Download />}
      {label}
    </button>
  );
}
