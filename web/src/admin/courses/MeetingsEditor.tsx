import { Plus, X } from 'lucide-react';
import type { Meeting } from '../../api/client';
import { weekdays, words } from '../../lib/format';
import { Field } from '../../ui/Field';
import { Check } from '../../ui/filters';

export function MeetingsEditor({
  meetings,
  onChange,
}: {
  meetings: Meeting[];
  onChange: (meetings: Meeting[]) => void;
}) {
  return (
    <div className="stack" role="group" aria-label="Meetings" data-field="meetings">
      {meetings.map((meeting, i) => {
        const edit = (change: Partial<Meeting>) => onChange(meetings.with(i, { ...meeting, ...change }));
        return (
          <div key={i} className="meeting stack" role="group" aria-label={`Meeting ${i + 1}`}>
            <div className="meeting-days" role="group" aria-label="Days" data-field={`meetings[${i}].days`}>
              {weekdays.map((day) => (
                <Check
                  key={day}
                  label={words(day)}
                  value={meeting.days.includes(day)}
                  onChange={(on) => edit({ days: weekdays.filter((d) => (d === day ? on : meeting.days.includes(d))) })}
                />
              ))}
              <button
                type="button"
                className="icon-button"
                aria-label={`Remove meeting ${i + 1}`}
                onClick={() => onChange(meetings.toSpliced(i, 1))}
              >
                <X />
              </button>
            </div>
            <div className="fields narrow">
              <Field label="Starts">
                <input
                  type="time"
                  required
                  name={`meetings[${i}].start`}
                  value={meeting.start}
                  onChange={({ target }) => edit({ start: target.value })}
                />
              </Field>
              {/* The API's midnight is 24:00, which a time input lacks. */}
              <Field label="Ends">
                <input
                  type="time"
                  required
                  name={`meetings[${i}].end`}
                  value={meeting.end.replace('24:00', '00:00')}
                  onChange={({ target }) => edit({ end: target.value.replace('00:00', '24:00') })}
                />
              </Field>
              <Field label="First day">
                <input
                  type="date"
                  name={`meetings[${i}].from`}
                  value={meeting.from ?? ''}
                  onChange={({ target }) => edit({ from: target.value || undefined })}
                />
              </Field>
              <Field label="Last day">
                <input
                  type="date"
                  name={`meetings[${i}].until`}
                  value={meeting.until ?? ''}
                  onChange={({ target }) => edit({ until: target.value || undefined })}
                />
              </Field>
            </div>
            <Field label="Room">
              <input
                maxLength={100}
                name={`meetings[${i}].room`}
                value={meeting.room ?? ''}
                onChange={({ target }) => edit({ room: target.value || undefined })}
              />
            </Field>
          </div>
        );
      })}
      <div>
        <button
          type="button"
          className="button small"
          onClick={() => onChange([...meetings, { days: ['MON'], start: '09:00', end: '10:00' }])}
        >
          <Plus />
          Add a meeting
        </button>
      </div>
    </div>
  );
}
