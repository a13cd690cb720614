import type { CSSProperties } from 'react';
import { hour, hours, words } from '../lib/format';
import { type Entry, isWaiting, layOut, waitNote } from './week';

/** A grid of the week on a wide screen, and a list by day on a narrow one. */
export function Timetable({ entries }: { entries: Entry[] }) {
  const { days, empty, firstHour, lastHour } = layOut(entries);
  if (empty) return null;
  const span = lastHour - firstHour;
  return (
    <div
      className="card timetable"
      role="group"
      aria-label="Weekly timetable"
      style={{ '--hours': span } as CSSProperties}
    >
      <div className="hours" aria-hidden>
        {Array.from({ length: span }, (_, i) => (
          <span key={i}>{hour(firstHour + i)}</span>
        ))}
      </div>
      {days.map(({ day, blocks }) => (
        <div key={day} className="day">
          <h3>{words(day)}</h3>
          <ul>
            {blocks.map(({ enrollment, label, meeting, colour, start, end, lane, lanes }, i) => (
              <li
                key={i}
                className={`block colour-${colour} ${isWaiting(enrollment) ? 'waiting' : ''}`}
                title={[enrollment.courseName, hours(meeting), meeting.room].filter(Boolean).join(', ')}
                style={
                  {
                    '--start': start / 60 - firstHour,
                    '--length': (end - start) / 60,
                    '--lane': lane,
                    '--lanes': lanes,
                  } as CSSProperties
                }
              >
                <strong>
                  {label}
                  {waitNote(enrollment)}
                </strong>
                <span>{hours(meeting)}</span>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
