import type { Course } from '../api/client';
import { droppedWith, labelOf } from '../catalog/sections';
import { Notice } from '../ui/Notice';
import { rivalsOf } from './clashes';

interface Props {
  wanted: Course[];
  held: Course[];
  replaces?: string;
}

const named = (courses: Course[]) => courses.map(labelOf).join(' and ');

/** A waitlist takes a student whatever they hold, and finds the clash only when a seat comes. This says so first. */
export function ClashWarning({ wanted, held, replaces }: Props) {
  const rivals = rivalsOf(wanted, held, replaces);
  if (rivals.length === 0) return null;
  const given = replaces ? undefined : rivals.find(({ courseId }) => rivalsOf(wanted, held, courseId).length === 0);
  return (
    <Notice tone="warn" title={`This meets at the same time as ${named(rivals)}`}>
      While you have that, a free seat goes past you, unless you have a permit for the clash.
      {given && (
        <label className="check">
          <input type="checkbox" name="replaces" value={given.courseId} />
          Give up {named([given, ...droppedWith(given, held)])} when I get the seat
        </label>
      )}
    </Notice>
  );
}
