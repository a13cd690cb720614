import './settings.css';

import { useSession } from '../session/session';
import { PageHeader } from '../ui/PageHeader';
import { EmailPreferences } from './EmailPreferences';

export default function SettingsPage() {
  const { me } = useSession();
  if (!me) return null;
  return (
    <div className="stack settings" key={me.userId}>
      <PageHeader title="Settings" />
      <EmailPreferences me={me} />
    </div>
  );
}
