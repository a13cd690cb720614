import { SearchX } from 'lucide-react';
import { useState } from 'react';
import type { Course } from '../api/client';
import { useSections } from '../api/offerings';
import { Meetings } from '../catalog/Meetings';
import { Seats } from '../catalog/Seats';
import { fits, instructorsOf, labelOf, offeredWith, sameComponent, titleOf } from '../catalog/sections';
import { useSteadyCourses } from '../catalog/useSteadyCourses';
import { rivalsOf } from '../enroll/clashes';
import { EnrollButton } from '../enroll/EnrollButton';
import { PermitOffer } from '../enroll/PermitOffer';
import { RefusalNotice } from '../enroll/RefusalNotice';
import { SeatOffer } from '../enroll/SeatOffer';
import { useDebounced } from '../lib/useDebounced';
import { Dialog } from '../ui/Dialog';
import { Empty } from '../ui/Empty';
import { SearchBox } from '../ui/filters';
import { Loaded, Skeleton } from '../ui/Loaded';
import { Pager } from '../ui/Pager';
import { WeekGrid } from '../week/WeekGrid';
import { type Entry, isWaiting, labelOfEntry, onGrid } from './week';

const size = 5;

interface Props {
  entry: Entry;
  /** What goes with it, if it is given up for another course. */
  along: Entry[];
  entries: Entry[];
  onClose: () => void;
}

const seatsOf = (entries: Entry[]) => entries.flatMap((one) => (isWaiting(one.enrollment) ? [] : (one.course ?? [])));

/** Lists the course's other sections, until the student searches for something else, beside the week that each would make. */
export function SwapDialog({ entry, along, entries, onClose }: Props) {
  const { enrollment, course } = entry;
  const [{ q, page }, setSearch] = useState({ q: '', page: 0 });
  const [previewed, setPreviewed] = useState<Course>();
  const settled = useDebounced(q);
  const courses = useSteadyCourses({ q: settled, termId: enrollment.termId, page, size });
  const sections = useSections(course);
  const partners = seatsOf(along);
  const keepsPartners = (one: Course) =>
    course !== undefined && sameComponent(one, course) && partners.every((partner) => fits(one, partner));
  const staying = (one: Course) =>
    entries.filter((other) => other !== entry && (keepsPartners(one) || !along.includes(other)));
  const clashesOf = (one: Course) => rivalsOf([one], seatsOf(staying(one)));
  // A section with needs of its own lets the student pick new partners. Seats change too fast to sort by.
  const others = (sections.data ?? [])
    .filter((one) => course && one.courseId !== course.courseId && sameComponent(one, course))
    .filter((one) => Boolean(one.needs?.length) || keepsPartners(one))
    .sort((a, b) => Math.sign(clashesOf(a).length) - Math.sign(clashesOf(b).length));
  const week = previewed
    ? [...onGrid(staying(previewed)), { course: previewed, kind: 'preview' as const }]
    : onGrid(entries);

  const row = (one: Course) => {
    const offer = { course: one, replaces: enrollment.courseId, onAccepted: onClose };
    const met = one.needs?.every((need) => partners.some(({ component }) => component === need));
    const clashes = clashesOf(one);
    const mine = entries.some((other) => other.enrollment.courseId === one.courseId);
    const preview = () => setPreviewed(mine ? undefined : one);
    return (
      <li
        key={one.courseId}
        className={previewed?.courseId === one.courseId ? 'previewed' : undefined}
        onPointerEnter={preview}
        onFocus={preview}
      >
        <div className="own-facts">
          {!(course && offeredWith(one, course) && titleOf(one) === titleOf(course)) && <strong>{titleOf(one)}</strong>}
          <p>
            <span className="code">{labelOf(one)}</span>
            <span className="muted">{instructorsOf(one) && ` · ${instructorsOf(one)}`}</span>
          </p>
          <Meetings meetings={one.meetings} dated />
          {clashes.length > 0 && <p className="swap-clash">Clashes with {clashes.map(labelOf).join(' and ')}</p>}
        </div>
        <Seats course={one} />
        <EnrollButton {...offer} keepsPartners={met && keepsPartners(one)} />
        <SeatOffer courseId={one.courseId} replaces={offer.replaces} onAccepted={onClose} />
        <PermitOffer {...offer} />
        <RefusalNotice courseId={one.courseId} />
      </li>
    );
  };
  const rows = (shown: Course[], totalElements: number) => (
    <>
      <ul className="swap-choices">{shown.map(row)}</ul>
      <Pager of={{ page, size, totalElements }} onPage={(to) => setSearch({ q, page: to })} />
    </>
  );
  return (
    <Dialog title={`Swap ${labelOfEntry(entry)}`} shape="wide" onClose={onClose}>
      <div className="dialog-body stack">
        <p>
          You give up this seat only at the moment that you get the other seat.
          {partners.length > 0 &&
            ` You can keep ${partners.map(labelOf).join(' and ')} with another section, but not with another course.`}
        </p>
        <SearchBox
          label="Search for the course you want"
          value={q}
          onChange={(text) => setSearch({ q: text, page: 0 })}
        />
      </div>
      <div className="swap-body">
        <div>
          {sections.isPending ? (
            <Skeleton />
          ) : !settled && others.length > 0 ? (
            rows(others.slice(page * size, (page + 1) * size), others.length)
          ) : (
            <Loaded query={courses}>
              {({ content, totalElements }) =>
                content.length === 0 ? <Empty icon={SearchX} title="No courses match" /> : rows(content, totalElements)
              }
            </Loaded>
          )}
        </div>
        <div className="swap-week">
          <WeekGrid entries={week} compact />
        </div>
      </div>
    </Dialog>
  );
}
