import { SlidersHorizontal } from 'lucide-react';
import { useId, useState } from 'react';
import { useFacets } from '../api/courses';
import { hour, weekdays, words } from '../lib/format';
import { useUrlState } from '../lib/url';
import { useRights } from '../session/rights';
import { Check, Choice, SearchBox } from '../ui/filters';
import { useFilters } from './useFilters';

const wholeHours = Array.from({ length: 15 }, (_, i) => `${String(8 + i).padStart(2, '0')}:00`);

const clock = (time: string) => (wholeHours.includes(time) ? hour(parseInt(time)) : time);

/** The search box, and the filters, which a phone keeps folded. */
export function Filters() {
  const url = useUrlState();
  const student = useRights().enroll;
  const departments = useFacets().data?.departments ?? [];
  const { values, active, set, clear } = useFilters();
  const { department = '', days = [], from = '', until = '' } = values;
  const [unfolded, setUnfolded] = useState(false);
  const id = useId();
  const flag = (name: 'open' | 'fits' | 'eligible', label: string) => (
    <Check label={label} value={Boolean(values[name])} onChange={(on) => set({ [name]: on ? '1' : '' })} />
  );
  const toggle = (day: (typeof weekdays)[number]) =>
    set({ days: weekdays.filter((one) => days.includes(one) !== (one === day)).join(',') });
  return (
    <div className="find-filters" role="search">
      <SearchBox label="Code, title or instructor" value={url.get('q')} onChange={(q) => url.set({ q })} />
      <button
        type="button"
        className="button unfold"
        aria-expanded={unfolded}
        aria-controls={id}
        aria-label={active > 0 ? `Filters, ${active} on` : 'Filters'}
        onClick={() => setUnfolded(!unfolded)}
      >
        <SlidersHorizontal />
        <span className="word">Filters</span>
        {active > 0 && <span className="tally">{active}</span>}
      </button>
      <div id={id} className="narrowing" data-unfolded={unfolded}>
        <div className="chips">
          {flag('open', 'Open seats only')}
          {student && flag('fits', 'Fits my week')}
          {student && flag('eligible', 'I can take this')}
        </div>
        <div className="department">
          <Choice
            label="Department"
            all="All departments"
            options={departments}
            value={department}
            onChange={(value) => set({ department: value })}
          />
        </div>
        <div className="days" role="group" aria-label="Only on these days">
          {weekdays.map((day) => (
            <button key={day} type="button" aria-pressed={days.includes(day)} onClick={() => toggle(day)}>
              {words(day)}
            </button>
          ))}
        </div>
        <div className="times">
          <Choice
            label="Earliest start"
            all="Any start"
            options={wholeHours.filter((time) => !until || time < until)}
            name={(time) => `From ${clock(time)}`}
            value={from}
            onChange={(value) => set({ from: value })}
          />
          <Choice
            label="Latest end"
            all="Any end"
            options={wholeHours.filter((time) => time > from)}
            name={(time) => `Until ${clock(time)}`}
            value={until}
            onChange={(value) => set({ until: value })}
          />
        </div>
        <button type="button" className="button reset" aria-disabled={active === 0} onClick={clear}>
          Reset
        </button>
      </div>
    </div>
  );
}
