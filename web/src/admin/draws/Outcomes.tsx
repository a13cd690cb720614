import type { Schemas } from '../../api/client';
import { LabelById } from '../courses/CourseById';
import { OutcomeBadge } from '../ui/OutcomeBadge';
import { reasonOf } from './words';

/** What each item of a student's cart got. */
export function Outcomes({ entry }: { entry: Schemas['DrawEntry'] }) {
  return (
    <ol className="outcomes">
      {entry.items.map((item, i) => (
        <li key={i} className="outcome">
          <OutcomeBadge outcome={item.outcome} />
          <LabelById courseId={item.courseId} />
          {item.code && <small>{reasonOf(item)}</small>}
        </li>
      ))}
    </ol>
  );
}
