import type { UseQueryResult } from '@tanstack/react-query';
import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { statusOf } from '../api/error';
import { Empty } from './Empty';
import { NotFound } from './NotFound';
import { Notice } from './Notice';

export function Skeleton() {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
      <span />
    </div>
  );
}

interface Props<T> {
  query: UseQueryResult<T>;
  /** What the page is about, if a 404 means that there is no such page. */
  subject?: string;
  children: (data: T) => ReactNode;
}

/** The loading and error states of every view. What was loaded stays up while a refresh fails. */
export function Loaded<T>({ query, subject, children }: Props<T>) {
  const { data, error } = query;
  if (subject && statusOf(error) === 404) return <NotFound what={subject} />;
  if (data !== undefined) {
    return (
      <>
        {error && (
          <Notice tone="warn" title="This may be out of date">
            {error.message}.
          </Notice>
        )}
        {children(data)}
      </>
    );
  }
  if (!error) return <Skeleton />;
  return (
    <div role="alert">
      <Empty icon={CloudOff} title="This did not load" text={`${error.message}.`}>
        <button type="button" className="button" onClick={() => void query.refetch()}>
          Try again
        </button>
      </Empty>
    </div>
  );
}
