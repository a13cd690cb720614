import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, call, type Schemas } from '../api/client';
import { listedCourseQuery } from '../api/listedCourses';
import { labelOf } from '../catalog/sections';
import { explain } from '../enroll/advice';
import { termName, useOwnTerm } from '../enroll/terms';
import { useEnrollments } from '../enroll/useEnrollments';
import { dateTime, number } from '../lib/format';
import { Badge } from '../ui/Badge';
import { Loaded } from '../ui/Loaded';
import { Pager } from '../ui/Pager';

/** What the student asked for, and what they were told. Only Postgres has it, so it is never polled. */
export default function Receipts({ userId }: { userId: string }) {
  const [page, setPage] = useState(0);
  const places = useEnrollments().data?.map(({ courseId, status }) => [courseId, status]);
  const receipts = useQuery({
    queryKey: ['receipts', userId, 'own', page, places],
    queryFn: () =>
      call(api.GET('/api/v1/users/{userId}/receipts', { params: { path: { userId }, query: { page, size: 10 } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={receipts}>
      {(list) => (
        <>
          <ul aria-label="Receipts">
            {list.content.map((receipt, i) => (
              <Receipt key={i} receipt={receipt} />
            ))}
            <li className="muted">
              {list.totalElements > 0 ? 'Your requests and their answers, newest first.' : 'No request is on record.'}{' '}
              After a rush, one may take some minutes to show.
            </li>
          </ul>
          <Pager of={list} onPage={setPage} />
        </>
      )}
    </Loaded>
  );
}

const looks = {
  CONFIRMED: ['Enrolled', 'good'],
  WAITLISTED: ['Waitlisted', 'warn'],
  CANCELLED: ['Dropped', undefined],
  REFUSED: ['Refused', 'bad'],
} as const;

function Receipt({ receipt }: { receipt: Schemas['Receipt'] }) {
  const { courseId, courseName, outcome, code, error, count, at, firstAt } = receipt;
  const course = useQuery({ ...listedCourseQuery(courseId), enabled: Boolean(courseName), staleTime: Infinity }).data;
  const term = useOwnTerm(receipt.termId);
  const when = (instant: string) => dateTime(instant, term?.timeZone, 'seconds');
  const [answer, tone] = looks[outcome];
  return (
    <li className="receipt">
      <div>
        <strong>{courseName ?? 'An unknown course'}</strong>{' '}
        <span className="muted">{[course && labelOf(course), term && termName(term)].filter(Boolean).join(' · ')}</span>
        {code && <p>{explain({ code, message: error })[0]}</p>}
        <p>
          <small>
            {when(at)}
            {count > 1 && ` · ${number(count)} times since ${when(firstAt)}`}
          </small>
        </p>
      </div>
      <Badge tone={tone}>{answer}</Badge>
    </li>
  );
}
