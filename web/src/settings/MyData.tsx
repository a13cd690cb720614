import { ExportButton } from '../admin/ui/ExportButton';
import { api, call } from '../api/client';

export function PersonalExport({ userId, label }: { userId: string; label: string }) {
  const load = () => call(api.GET('/api/v1/users/{userId}/export', { params: { path: { userId } }, parseAs: 'blob' }));
  return <ExportButton name={`personal-data-${userId}`} type="json" label={label} load={load} />;
}

export function MyData({ userId }: { userId: string }) {
  return (
    <section className="card padded stack" aria-label="Your data">
      <h2>Your data</h2>
      <p>
        One JSON file has all that is held about you: your account, courses, grades, holds, permits, carts, receipts,
        notifications and mail, and the record of every change.
      </p>
      <div className="actions">
        <PersonalExport userId={userId} label="Download my data" />
      </div>
      <p className="muted">To have your name and email erased, ask the registrar’s office.</p>
    </section>
  );
}
