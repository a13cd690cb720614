import './settings.css';

import { useSession } from '../session/session';
import { PageHeader } from '../ui/PageHeader';
import { CalendarSection } from './CalendarSection';
import { EmailPreferences } from './EmailPreferences';

export default function SettingsPage() {
  const { me } = useSession();
  if (!me) return null;
  return (
    <div className="stack settings" key={me.userId}>
      <PageHeader title="Settings" />
      <CalendarSection userId={me.userId} />
      <EmailPreferences me={me} />
    </div>
  );
}
