import type { UseQueryResult } from '@tanstack/react-query';
import type { ComponentProps } from 'react';
import { Loaded } from '../../ui/Loaded';
import { Pager } from '../../ui/Pager';
import { Table } from './Table';

interface Props<T> extends Omit<ComponentProps<typeof Table<T>>, 'rows'> {
  query: UseQueryResult<ComponentProps<typeof Pager>['of'] & { content: T[] }>;
  onPage: (page: number) => void;
}

/** A table of rows that the server gives a page at a time. */
export function QueryTable<T>({ query, onPage, ...table }: Props<T>) {
  return (
    <Loaded query={query}>
      {(list) => (
        <>
          <Table {...table} rows={list.content} />
          <Pager of={list} onPage={onPage} />
        </>
      )}
    </Loaded>
  );
}
