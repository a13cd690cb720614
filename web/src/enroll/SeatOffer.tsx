import { useQueries } from '@tanstack/react-query';
import type { Enrollment } from '../api/client';
import { listedCourseQuery } from '../api/listedCourses';
import { labelOf } from '../catalog/sections';
import { countdown, dateTime } from '../lib/format';
import { useFresh } from '../lib/useFresh';
import { useSession } from '../session/session';
import { useTimeLeft } from '../session/useTimeLeft';
import { Dialog } from '../ui/Dialog';
import { DialogButton } from '../ui/DialogButton';
import { Notice } from '../ui/Notice';
import { isUnderWay, submit, useProgress } from './intents';
import { labelOfId } from './labels';
import { useOwnTerm } from './terms';
import { seatsIn, useEnrollments } from './useEnrollments';

interface Props {
  courseId: string;
  /** The course to give up, in place of the one that the student named when they joined the list. */
  replaces?: string;
  onAccepted?: () => void;
}

/** The seat that is held for a waiting student in a course, if there is one. */
export function SeatOffer(props: Props) {
  const enrollments = useEnrollments().data;
  const offer = enrollments?.find(({ courseId }) => courseId === props.courseId);
  if (!offer?.offerExpiresAt) return null;
  const replaces = props.replaces ?? seatsIn(enrollments).find((id) => id === offer.replaces);
  return <Offer key={offer.offerExpiresAt} {...props} replaces={replaces} offer={offer} until={offer.offerExpiresAt} />;
}

function Offer({ courseId, replaces, onAccepted, offer, until }: Props & { offer: Enrollment; until: string }) {
  const { me } = useSession();
  const leftMs = useTimeLeft(until);
  const busy = isUnderWay(useProgress(courseId));
  const fresh = useFresh(until);
  const timeZone = useOwnTerm(offer.termId)?.timeZone;
  const set = [courseId, ...(offer.with ?? [])];
  const ids = replaces ? [...set, replaces] : set;
  const courses = useQueries({ queries: ids.map((id) => listedCourseQuery(id)) });
  const nameOf = (id: string) => {
    const course = courses[ids.indexOf(id)]?.data;
    return course ? labelOf(course) : labelOfId(id);
  };
  const subject = set.map(nameOf).join(' and ');
  if (!me) return null;
  if (leftMs <= 0)
    return (
      <Notice tone="warn" title="The offer has run out">
        The seat goes to the next student, and you leave the waitlist.
      </Notice>
    );
  const accept = async () => {
    if (await submit(me.userId, { courseId, replaces })) onAccepted?.();
  };
  const decline = () => void submit(me.userId, { courseId, drop: true, ifStatus: 'OFFERED' });
  return (
    <Notice
      tone="good"
      title={offer.with ? `Seats in ${subject} are held for you` : 'A seat is held for you'}
      aside={
        <span className="countdown" role="timer" aria-label={`Time left to accept ${subject}`}>
          {countdown(leftMs)}
        </span>
      }
    >
      Accept by {dateTime(until, timeZone)}, or you leave the waitlist.
      {replaces && ` You give up ${nameOf(replaces)} when you accept.`}
      {!busy && (
        <div className="offer" data-fresh={fresh}>
          {!offer.removed && (
            <button className="button small primary" aria-label={`Accept ${subject}`} onClick={() => void accept()}>
              Accept
            </button>
          )}
          <DialogButton label="Decline" subject={subject} look="small">
            {(close) => <DeclineDialog subject={subject} onDecline={decline} onClose={close} />}
          </DialogButton>
        </div>
      )}
    </Notice>
  );
}

function DeclineDialog({
  subject,
  onDecline,
  onClose,
}: {
  subject: string;
  onDecline: () => void;
  onClose: () => void;
}) {
  const decline = () => {
    onDecline();
    onClose();
  };
  return (
    <Dialog title={`Decline ${subject}?`} onClose={onClose}>
      <div className="dialog-body">
        <p>The seat goes to the next student. If you join the waitlist again, you start at its end.</p>
      </div>
      <div className="dialog-footer">
        <button className="button" onClick={onClose}>
          Keep the offer
        </button>
        <button className="button danger" onClick={decline}>
          Decline offer
        </button>
      </div>
    </Dialog>
  );
}
