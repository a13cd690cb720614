import type { Course } from '../api/client';
import { Meetings } from '../catalog/Meetings';
import { labelOf } from '../catalog/sections';
import { useFresh } from '../lib/useFresh';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { ClashWarning } from './ClashWarning';
import { CreditsField, creditsIn } from './CreditsField';
import type { Wish } from './savedIntents';
import { SectionChoices } from './SectionChoices';
import { useCapacityPermit } from './useCapacityPermit';
import { seatsIn, useEnrollments } from './useEnrollments';
import { useLinkedSet } from './useLinkedSet';

interface Props {
  course: Course;
  full: boolean;
  /** The student's other courses in the term. */
  held: Course[];
  replaces?: string;
  onChosen: (choices: Pick<Wish, 'waitlist' | 'with' | 'credits' | 'replaces'>) => void;
  onClose: () => void;
}

/** Asks what a course leaves to the student: its other sections, its credits, and what to do about a clash. */
export function EnrollDialog({ course, full, held, replaces, onChosen, onClose }: Props) {
  const set = useLinkedSet(course, seatsIn(useEnrollments().data));
  const filled = set.chosen.filter((one) => one.availableSeats <= 0 && !set.held.includes(one.courseId));
  const permitted = useCapacityPermit(filled.length > 0);
  const waitlist = full || !filled.every(permitted);
  const action = waitlist ? 'Join waitlist' : replaces ? 'Swap in' : 'Enroll';
  const linked = set.slots.length > 0;
  return (
    <Dialog title={labelOf(course)} shape={linked ? 'wide' : undefined} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const others = linked ? set.chosen.map(({ courseId }) => courseId) : undefined;
          const given = new FormData(event.currentTarget).get('replaces');
          const credits = creditsIn(event.currentTarget);
          onChosen({ waitlist, with: others, credits, replaces: typeof given === 'string' ? given : replaces });
        }}
      >
        <div className="dialog-body stack">
          <div>
            <strong>{course.courseName}</strong>
            <Meetings meetings={course.meetings} />
          </div>
          <CreditsField course={course} />
          <SectionChoices set={set} />
          {waitlist && <ClashWarning wanted={[course, ...set.chosen]} held={held} replaces={replaces} />}
        </div>
        <div className="dialog-footer" data-fresh={useFresh(action)}>
          {waitlist && linked && (
            <Notice tone="info">A section is full. You get none of the new ones until each has a seat.</Notice>
          )}
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className="button primary" disabled={set.chosen.length < set.slots.length}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
