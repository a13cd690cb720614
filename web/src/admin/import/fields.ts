export const kinds = {
  courses: 'Courses',
  sections: 'Sections',
  users: 'Users',
  standings: 'Opening times',
  enrollments: 'Enrollments',
  completions: 'Completions',
  holds: 'Holds',
};

export type Kind = keyof typeof kinds;

const eligibility = {
  prerequisites: 'Prerequisites',
  restrictedTo: 'Only for',
  consent: 'Consent',
  reserves: 'Reserves',
};

/** The fields that a column can feed, as docs/importing.md lists them. */
export const fields: Record<Kind, Record<string, string>> = {
  courses: {
    courseId: 'Course id',
    idPrefix: 'Id prefix',
    section: 'Section',
    courseName: 'Name',
    department: 'Department',
    description: 'Description',
    totalCapacity: 'Capacity',
    enrollment: 'Past enrollment',
    credits: 'Credits',
    creditsMax: 'Most credits',
    termId: 'Term',
    waitlistCapacity: 'Waitlist limit',
    offerHours: 'Offer hours',
    isActive: 'Active',
    meetings: 'Meetings or days',
    times: 'Times',
    start: 'Start time',
    end: 'End time',
    from: 'First day',
    until: 'Last day',
    ...eligibility,
  },
  sections: {
    subject: 'Subject',
    code: 'Code or catalog number',
    number: 'Class number',
    section: 'Section',
    component: 'Component',
    courseName: 'Name',
    topic: 'Topic',
    department: 'Department',
    description: 'Description',
    totalCapacity: 'Capacity',
    enrollment: 'Past enrollment',
    waitlistCapacity: 'Waitlist limit',
    offerHours: 'Offer hours',
    credits: 'Credits',
    creditsMax: 'Most credits',
    termId: 'Term',
    status: 'Status',
    meetings: 'Meetings or days',
    times: 'Times',
    start: 'Start time',
    end: 'End time',
    dates: 'Dates',
    from: 'First day',
    until: 'Last day',
    building: 'Building',
    room: 'Room',
    instructors: 'Instructors',
    link: 'Link group',
    poolId: 'Cross-list id',
    combinedWith: 'Cross-listed with',
    poolCapacity: 'Cross-list capacity',
    ...eligibility,
  },
  enrollments: {
    userId: 'User id',
    courseId: 'Course id',
    number: 'Class number',
    termId: 'Term',
    status: 'Status',
    credits: 'Credits',
  },
  users: {
    userId: 'User id',
    username: 'Full name',
    givenName: 'Given name',
    familyName: 'Family name',
    email: 'Email',
    role: 'Role',
    tags: 'Tags',
    grants: 'Grants',
    isActive: 'Active',
  },
  standings: {
    userId: 'User id',
    opensAt: 'Opening date',
    opensTime: 'Opening time',
    maxCredits: 'Credit limit',
    hold: 'Hold',
  },
  completions: {
    userId: 'User id',
    subject: 'Subject',
    code: 'Code or catalog number',
    grade: 'Grade',
    termId: 'Term',
    status: 'Status',
  },
  holds: {
    userId: 'User id',
    reason: 'Reason',
    hold: 'Has a hold',
    termId: 'Term',
    blocksDrops: 'Blocks drops',
  },
};

const optionLabels: Record<string, string> = {
  encoding: 'Text encoding',
  fileTerm: 'Term in the file',
  source: 'Source',
};

/** The server's notes begin with the name of the field that they are about. This gives it the page's label. */
export function labelled(kind: Kind, note: string) {
  const [name = '', ...rest] = note.split(' ');
  const labels = { ...optionLabels, ...fields[kind] };
  return Object.hasOwn(labels, name) ? [`“${labels[name] ?? name}”`, ...rest].join(' ') : note;
}
