import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, call, type Schemas } from '../api/client';
import { useEnrollments } from '../enroll/useEnrollments';
import { useDebounced } from '../lib/useDebounced';
import { placeOf } from '../schedule/week';
import { useSession } from '../session/session';
import type { CartItem } from './cart';
import { outcomes } from './outcome';

/** The server's verdict on a plan. It is asked again when the plan or the student changes, and never on a timer. */
export function useCheck(termId: string, items: CartItem[]) {
  const { me } = useSession();
  const enrollments = useEnrollments();
  const student = [
    me?.userId,
    me?.tags,
    me?.terms.find((term) => term.termId === termId),
    enrollments.data?.map((one) => [one.courseId, placeOf(one), one.credits]),
    // A refusal means that the last verdict is out of date.
    outcomes.useValue(me?.userId ?? '', termId)?.items,
  ];
  const asked = useDebounced(JSON.stringify({ body: { termId, items: enrollments.isPending ? [] : items }, student }));
  const { body } = JSON.parse(asked) as { body: Schemas['CheckoutRequest'] };
  const query = useQuery({
    queryKey: ['check', asked],
    queryFn: () => call(api.POST('/api/v1/checkouts/check', { body })),
    enabled: body.items.length > 0,
    placeholderData: keepPreviousData,
    staleTime: 60_000,
    gcTime: 0,
  });
  return {
    query,
    of: ({ courseId }: CartItem) => query.data?.items.find((one) => one.courseId === courseId),
  };
}

export type Check = ReturnType<typeof useCheck>;
