import './week.css';

import { BellRing, Check, Eye, Hourglass, PencilLine, TriangleAlert } from 'lucide-react';
import { type CSSProperties, useState } from 'react';
import type { Course, Meeting } from '../api/client';
import { labelOf, titleOf } from '../catalog/sections';
import { hour, hours, words } from '../lib/format';
import { type Block, hoursOf, layOut, type WeekEntry } from './layout';

export type { WeekEntry } from './layout';

const kinds = {
  held: { name: 'Enrolled', Icon: Check },
  offered: { name: 'Offered', Icon: BellRing },
  waiting: { name: 'Waitlist', Icon: Hourglass },
  planned: { name: 'Planned', Icon: PencilLine },
  preview: { name: 'Preview', Icon: Eye },
};

const shortDate = (day: string) =>
  new Date(day).toLocaleDateString(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

const datesOf = ({ from, until }: Meeting) =>
  from && until
    ? `${shortDate(from)} – ${shortDate(until)}`
    : (from && `from ${shortDate(from)}`) || (until && `until ${shortDate(until)}`);

const offeringOf = (course: Course) => course.code || course.courseId;

/** Draws a week. Each day is also a list, which is what a screen reader gets. */
export function WeekGrid({ entries: given, compact }: { entries: WeekEntry[]; compact?: boolean }) {
  const [asList, setAsList] = useState(false);
  // A course that is there already is lit by a preview, and not drawn twice.
  const entries = given.filter(
    (entry, i) => given.findIndex((one) => one.course.courseId === entry.course.courseId) === i,
  );
  const lit = given.filter(({ kind }) => kind === 'preview').map(({ course }) => course.courseId);
  const days = layOut(entries);
  const blocks = days.flatMap((day) => day.blocks);
  const { first, last } = hoursOf(blocks);
  // A preview changes the scale and not the height, so that nothing moves under the pointer.
  const steady = hoursOf(blocks.filter(({ entry }) => entry.kind !== 'preview'));
  const offerings = [...new Set(entries.map(({ course }) => offeringOf(course)))];
  const untimed = entries.filter(({ course }) => course.meetings.length === 0);
  const shownKinds = Object.entries(kinds).filter(
    ([kind]) => kind !== 'preview' && blocks.some(({ entry }) => entry.kind === kind),
  );
  return (
    <div
      className={`card week ${compact ? 'compact' : ''} ${asList ? 'as-list' : 'as-grid'}`}
      role="group"
      aria-label="Weekly timetable"
      style={{ '--span': last - first, '--rows': steady.last - steady.first } as CSSProperties}
    >
      <div className="week-days">
        <div className="week-hours" aria-hidden>
          {Array.from({ length: last - first }, (_, i) => (
            <span key={i}>{hour(first + i)}</span>
          ))}
        </div>
        {days.map(({ name, blocks }) => (
          <div key={name} className="week-day">
            <div className="week-day-name" aria-hidden>
              {words(name)}
            </div>
            <ul aria-label={words(name)}>
              {blocks.map((block, i) => (
                <Meets
                  key={i}
                  block={block}
                  firstHour={first}
                  hue={offerings.indexOf(offeringOf(block.entry.course)) % 8}
                  lit={lit.includes(block.entry.course.courseId)}
                />
              ))}
            </ul>
          </div>
        ))}
      </div>
      {untimed.length > 0 && (
        <ul className="week-untimed" aria-label="No set time">
          {untimed.map(({ course, kind }) => (
            <li key={course.courseId}>
              <strong>{labelOf(course)}</strong> {titleOf(course)}{' '}
              <span className="muted">· {kinds[kind].name} · No set time</span>
            </li>
          ))}
        </ul>
      )}
      <div className="week-key">
        {shownKinds.map(([kind, { name, Icon }]) => (
          <span key={kind} aria-hidden>
            <span className={`week-swatch ${kind}`}>
              <Icon />
            </span>
            {name}
          </span>
        ))}
        {blocks.some(({ clashes }) => clashes.length > 0) && (
          <span className="week-clash-key">
            <TriangleAlert />
            Clash
          </span>
        )}
        {!compact && (
          <button type="button" className="button small" onClick={() => setAsList(!asList)}>
            {asList ? 'Show as grid' : 'Show as list'}
          </button>
        )}
      </div>
    </div>
  );
}

function Meets({ block, firstHour, hue, lit }: { block: Block; firstHour: number; hue: number; lit: boolean }) {
  const { entry, meeting, start, end, lane, lanes, clashes } = block;
  const { course, kind } = entry;
  const Icon = clashes.length ? TriangleAlert : kinds[kind].Icon;
  const particulars = [
    hours(meeting),
    titleOf(course),
    meeting.room,
    datesOf(meeting),
    kinds[kind].name,
    clashes.length > 0 && `clashes with ${[...new Set(clashes.map(labelOf))].join(' and ')}`,
  ]
    .filter(Boolean)
    .join(', ');
  const place = { '--start': start / 60 - firstHour, '--length': (end - start) / 60, '--lane': lane, '--lanes': lanes };
  return (
    <li
      className={`week-block ${kind} hue-${hue} ${clashes.length ? 'clash' : ''} ${lit ? 'lit' : ''}`}
      style={place as CSSProperties}
    >
      <div className="week-face" aria-hidden title={`${labelOf(course)}, ${particulars}`}>
        <Icon />
        <strong>
          {offeringOf(course)} <span className="week-component">{course.component}</span>
        </strong>
        <span className="week-name">{titleOf(course)}</span>
        {meeting.room && <span>{meeting.room}</span>}
        <span className="week-time">{hours(meeting)}</span>
        {datesOf(meeting) && <span>{datesOf(meeting)}</span>}
      </div>
      <p className="week-text">
        <strong>{labelOf(course)}</strong>, {particulars}
      </p>
    </li>
  );
}
