import type { Meeting } from '../api/client';
import { date, days, hours } from '../lib/format';

export function Meetings({ meetings, dated }: { meetings: Meeting[]; dated?: boolean }) {
  return (
    <div className="meetings">
      {meetings.length === 0 && <span className="muted">Time to be announced</span>}
      {meetings.map((meeting, i) => (
        <p key={i}>
          <span>{days(meeting)}</span> <span className="muted">{hours(meeting)}</span>
          {dated && meeting.from && <span className="muted"> from {date(meeting.from)}</span>}
          {dated && meeting.until && <span className="muted"> until {date(meeting.until)}</span>}
          {meeting.room && <span className="muted room">{meeting.room}</span>}
        </p>
      ))}
    </div>
  );
}
