import { api, call } from '../../api/client';
import type { Kind } from './fields';

export interface Options {
  kind: Kind;
  termId: string;
  encoding: string;
  releaseSeats: boolean;
  /** As typed. An empty one gives no default. */
  defaultCapacity: string;
  /** Which of a section file's terms to read. */
  fileTerm: string;
  reinfer: boolean;
  /** The office that a file's holds come from. */
  source: string;
  replace: boolean;
  /** The column for a field. An empty one leaves the field out. */
  mapping: Record<string, string>;
}

// The generated types call a binary body a string.
const contentOf = (file: File) => ({
  body: '',
  bodySerializer: () => file,
  headers: { 'Content-Type': 'application/octet-stream' },
});

const queryOf = ({ encoding, mapping }: Options, dryRun: boolean) => ({
  dryRun,
  encoding,
  wording: 'form' as const,
  map: Object.entries(mapping).map(([field, column]) => `${field}=${column}`),
});

/** For every kind of file that goes in at once, whole or not at all. */
export function upload(file: File, options: Options, dryRun: boolean) {
  const { kind, termId, releaseSeats, fileTerm, reinfer, source, replace } = options;
  const defaultCapacity = options.defaultCapacity ? Number(options.defaultCapacity) : undefined;
  const [content, query] = [contentOf(file), queryOf(options, dryRun)];
  switch (kind) {
    case 'sections':
      return call(
        api.POST('/api/v1/admin/terms/{termId}/sections/import', {
          ...content,
          params: { path: { termId }, query: { ...query, defaultCapacity, fileTerm, reinfer } },
        }),
      );
    case 'users':
      return call(
        api.POST('/api/v1/admin/import/users', { ...content, params: { query: { ...query, releaseSeats } } }),
      );
    case 'standings':
      return call(
        api.POST('/api/v1/admin/terms/{termId}/students/import', { ...content, params: { path: { termId }, query } }),
      );
    case 'completions':
      return call(
        api.POST('/api/v1/admin/import/completions', { ...content, params: { query: { ...query, termId, replace } } }),
      );
    case 'holds':
      return call(
        api.POST('/api/v1/admin/import/holds', {
          ...content,
          params: { query: { ...query, termId, source, replace } },
        }),
      );
    default:
      return call(
        api.POST('/api/v1/admin/import/courses', {
          ...content,
          params: { query: { ...query, termId, defaultCapacity } },
        }),
      );
  }
}

export const uploadEnrollments = (file: File, options: Options, dryRun: boolean) =>
  call(
    api.POST('/api/v1/admin/import/enrollments', {
      ...contentOf(file),
      params: { query: { ...queryOf(options, dryRun), termId: options.termId } },
    }),
  );
