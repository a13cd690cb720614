import { api, call } from '../../api/client';
import { ExportButton } from '../ui/ExportButton';

/** Exports one term, or without one every term, the archived ones too. */
export function TermExport({ of, termId }: { of: 'courses' | 'enrollments'; termId: string }) {
  return (
    <ExportButton
      name={termId ? `${termId}-${of}` : of}
      label={termId ? 'Export term' : 'Export all'}
      load={() => call(api.GET(`/api/v1/admin/export/${of}`, { params: { query: { termId } }, parseAs: 'blob' }))}
    />
  );
}
