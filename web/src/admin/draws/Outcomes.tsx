import type { Schemas } from '../../api/client';
import { LabelById } from '../courses/CourseById';
import { OutcomeBadge } from '../ui/OutcomeBadge';
import { reasonOf } from './words';

/** What each item of a student's cart got. `labelled` reads each course, which is too much for a page of students. */
export function Outcomes({ entry, labelled }: { entry: Schemas['DrawEntry']; labelled?: boolean }) {
  return (
    <ol className="outcomes">
      {entry.items.map((item, i) => (
        <li key={i} className="outcome">
          <OutcomeBadge outcome={item.outcome} />
          {labelled ? <LabelById courseId={item.courseId} /> : item.courseId}
          {item.code && <small>{reasonOf(item)}</small>}
        </li>
      ))}
    </ol>
  );
}
