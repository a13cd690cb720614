import './suggest.css';

import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Course } from '../api/client';
import { listedCourseQuery } from '../api/listedCourses';
import { queryClient } from '../api/queryClient';
import { useEnrollments } from '../enroll/useEnrollments';
import { count } from '../lib/format';
import { maxItems } from '../plan/cart';
import { useCart } from '../plan/useCart';
import { useCoursesById } from '../plan/useCoursesById';
import { isWaiting } from '../schedule/week';
import { Field } from '../ui/Field';
import { Notice } from '../ui/Notice';
import { ask, codeOf, hasCode } from './ask';
import { codesIn } from './codes';
import { useWishes, WishFields } from './WishFields';
import { Weeks } from './Weeks';

const courseById = (id: string) => queryClient.query({ ...listedCourseQuery(id), staleTime: 'static' });

/** Turns a list of codes into a few weeks, any of which can become the plan. */
export default function Suggest({ termId }: { termId: string }) {
  const plan = useCart(termId);
  const enrollments = useEnrollments();
  const firstChoices = plan.items.map(({ courseId }) => courseId);
  const planned = useCoursesById(firstChoices).all(firstChoices);
  // The list follows the plan until it is typed in.
  const [typed, setTyped] = useState<string>();
  const text = typed ?? [...new Set(planned.map(codeOf))].join(', ');
  const [wishes, setWishes] = useWishes();
  const search = useMutation({
    async mutationFn() {
      const codes = codesIn(text);
      if (codes.length === 0) throw new Error('Type at least one code');
      if (codes.length > maxItems)
        throw new Error(`A plan has at most ${maxItems} courses, and this list has ${codes.length}`);
      const isListed = (course: Course) => codes.some((code) => hasCode(code)(course));
      const listedItems = plan.items.filter((item) =>
        planned.some((one) => one.courseId === item.courseId && isListed(one)),
      );
      const mine = enrollments.data ?? (await enrollments.refetch({ throwOnError: true })).data ?? [];
      const seats = mine.filter(
        (one) =>
          one.termId === termId &&
          !one.removed &&
          !isWaiting(one) &&
          !listedItems.some(({ replaces }) => replaces === one.courseId),
      );
      const held = await Promise.all(seats.map(({ courseId }) => courseById(courseId)));
      return {
        ...(await ask({ termId, codes, wishes, planned, held })),
        dropped: planned.filter((one) => !isListed(one)),
      };
    },
  });
  const found = search.data;
  return (
    <div className="stack">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!search.isPending) search.mutate();
        }}
      >
        <Field
          label="Course codes"
          hint="Type or paste them, such as CS 2150, MATH 3100. The seats that you hold stay."
        >
          <textarea
            rows={2}
            maxLength={2000}
            autoCapitalize="characters"
            spellCheck={false}
            value={text}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Field>
        <div className="suggest-wishes">
          <WishFields wishes={wishes} onChange={setWishes} />
          <button className="button tinted">
            {search.isPending && <span className="spinner" />}
            Suggest weeks
          </button>
        </div>
      </form>
      <p role="status" className="visually-hidden">
        {search.isPending && 'Searching'}
        {found &&
          `${count(found.weeks.length, 'week')} found. ${found.unknown.map((code) => `${code} is unknown.`).join(' ')}`}
      </p>
      {search.error && <Notice tone="bad">{search.error.message}.</Notice>}
      {found && <Weeks found={found} dropped={found.dropped} plan={plan} />}
    </div>
  );
}
