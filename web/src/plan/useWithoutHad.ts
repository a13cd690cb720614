import { useEffect } from 'react';
import type { Enrollment, Schemas } from '../api/client';
import { seatsIn } from '../enroll/useEnrollments';
import { type CartItem, choicesOf, idsOf } from './cart';
import type { Plan } from './useCart';

/** Takes out of the plan what the student got some other way: by a draw, which leaves carts alone, or by a single add. */
export function useWithoutHad({ items, edit }: Plan, mine: Enrollment[], draws: Schemas['OwnDraw'][] = []) {
  const seats = seatsIn(mine);
  const drawn = draws
    .flatMap(({ entry }) => entry?.items ?? [])
    .filter(({ courseId, outcome }) => outcome !== 'REFUSED' && mine.some((one) => one.courseId === courseId));
  const isHad = (item: CartItem) =>
    idsOf(item).every((id) => seats.includes(id)) ||
    choicesOf(item).some(
      (choice) =>
        drawn.some(({ courseId }) => courseId === choice.courseId) &&
        idsOf(choice).every((id) => mine.some(({ courseId }) => courseId === id)),
    );
  useEffect(() => {
    if (items.some(isHad)) edit((old) => old.filter((item) => !isHad(item)));
  });
}
