import { Meetings } from '../catalog/Meetings';
import { Seats } from '../catalog/Seats';
import { instructorsOf, labelOf } from '../catalog/sections';
import { Badge } from '../ui/Badge';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import type { LinkedSet } from './useLinkedSet';

export function SectionChoices({ set: { sections, slots, held, pick } }: { set: LinkedSet }) {
  if (slots.length === 0) return null;
  return (
    <Loaded query={sections}>
      {() =>
        slots.map(({ component, options, chosen }) => (
          <fieldset key={component} className="choices">
            <legend>{component} section</legend>
            {options.length === 0 && <Notice tone="warn">No {component} section goes with this one.</Notice>}
            {options.map((option) => (
              <label key={option.courseId}>
                <input
                  type="radio"
                  name={`with ${component}`}
                  required
                  checked={option === chosen}
                  onChange={() => pick(component, option.courseId)}
                />
                <div>
                  <strong>{labelOf(option)}</strong>
                  <small>{instructorsOf(option)}</small>
                </div>
                <Meetings meetings={option.meetings} />
                {held.includes(option.courseId) ? <Badge tone="good">Held now</Badge> : <Seats course={option} />}
              </label>
            ))}
          </fieldset>
        ))
      }
    </Loaded>
  );
}
