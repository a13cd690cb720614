import { useQueries } from '@tanstack/react-query';
import { listedCourseQuery } from '../api/listedCourses';
import { droppedWith, excludes, labelOf, offeredWith } from '../catalog/sections';
import { useFresh } from '../lib/useFresh';
import { useSession } from '../session/session';
import { rivalsOf } from './clashes';
import { submit } from './intents';
import type { Wish } from './savedIntents';
import { seatsIn, useEnrollments } from './useEnrollments';

/** Offers a wish again, in place of the course that stood in its way. */
export function SwapOffer({ wish }: { wish: Wish }) {
  const { me } = useSession();
  const asked = [wish.courseId, ...(wish.with ?? [])];
  const seats = seatsIn(useEnrollments().data).filter((id) => id !== wish.courseId);
  const loaded = useQueries({ queries: [...new Set([...asked, ...seats])].map(listedCourseQuery) }).flatMap(
    ({ data }) => data ?? [],
  );
  const among = (ids: string[]) => loaded.filter(({ courseId }) => ids.includes(courseId));
  const [[wanted], set, held] = [among([wish.courseId]), among(asked), among(seats)];
  const rival =
    wanted &&
    (held.find((course) => excludes(course, wanted)) ??
      rivalsOf(set, held).find(({ courseId }) => rivalsOf(set, held, courseId).length === 0));
  const fresh = useFresh(rival?.courseId);
  if (!me || !rival) return null;
  // Within an offering, the linked sections stay unless others were picked.
  const stays = (courseId: string) => offeredWith(rival, wanted) && (wish.with?.includes(courseId) ?? true);
  const given = [rival, ...droppedWith(rival, held).filter(({ courseId }) => !stays(courseId))];
  return (
    <div className="offer" data-fresh={fresh}>
      <button className="button small" onClick={() => void submit(me.userId, { ...wish, replaces: rival.courseId })}>
        Swap {given.map(labelOf).join(' and ')} for it
      </button>
    </div>
  );
}
