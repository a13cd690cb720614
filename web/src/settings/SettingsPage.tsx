import './settings.css';

import { useSession } from '../session/session';
import { PageHeader } from '../ui/PageHeader';
import { CalendarSection } from './CalendarSection';
import { EmailPreferences } from './EmailPreferences';
import { MyData } from './MyData';

export default function SettingsPage() {
  const { me } = useSession();
  if (!me) return null;
  return (
    <div className="stack settings" key={me.userId}>
      <PageHeader title="Settings" />
      <CalendarSection userId={me.userId} />
      <EmailPreferences me={me} />
      <MyData userId={me.userId} />
    </div>
  );
}
