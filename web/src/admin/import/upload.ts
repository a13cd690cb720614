import { api, call } from '../../api/client';

export const kinds = { courses: 'Courses', users: 'Users', standings: 'Holds and times' };

export type Kind = keyof typeof kinds;

/** The fields that a column can feed, as docs/importing.md lists them. */
export const fields: Record<Kind, Record<string, string>> = {
  courses: {
    courseId: 'Course code',
    idPrefix: 'Code prefix',
    section: 'Section',
    courseName: 'Name',
    department: 'Department',
    description: 'Description',
    totalCapacity: 'Capacity',
    enrollment: 'Past enrollment',
    credits: 'Credits',
    termId: 'Term',
    waitlistCapacity: 'Waitlist limit',
    isActive: 'Active',
    meetings: 'Meetings or days',
    times: 'Times',
    start: 'Start time',
    end: 'End time',
    from: 'First day',
    until: 'Last day',
  },
  users: {
    userId: 'User id',
    username: 'Full name',
    givenName: 'Given name',
    familyName: 'Family name',
    email: 'Email',
    role: 'Role',
    isActive: 'Active',
  },
  standings: {
    userId: 'User id',
    opensAt: 'Opening date',
    opensTime: 'Opening time',
    maxCredits: 'Credit limit',
    hold: 'Hold',
  },
};

export interface Options {
  kind: Kind;
  termId: string;
  encoding: string;
  releaseSeats: boolean;
  /** As typed. An empty one gives no default. */
  defaultCapacity: string;
  /** The column for a field. An empty one leaves the field out. */
  mapping: Record<string, string>;
}

export function upload(file: File, options: Options, dryRun: boolean) {
  const { kind, termId, encoding, releaseSeats, mapping } = options;
  const defaultCapacity = options.defaultCapacity ? Number(options.defaultCapacity) : undefined;
  const query = { dryRun, encoding, map: Object.entries(mapping).map(([field, column]) => `${field}=${column}`) };
  // The generated types call a binary body a string.
  const content = { body: '', bodySerializer: () => file, headers: { 'Content-Type': 'application/octet-stream' } };
  switch (kind) {
    case 'courses':
      return call(
        api.POST('/api/v1/admin/import/courses', {
          ...content,
          params: { query: { ...query, termId, defaultCapacity } },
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
  }
}
