/** The server names options as a script would. These are the same options, as this screen has them. */
const wording: [RegExp, string][] = [
  [/defaultCapacity \(--default-capacity\)/g, '“Default capacity” above'],
  [/set releaseSeats \(--release-seats\)/g, 'tick the box above'],
  [/fileTerm \(--file-term\)/g, '“Term in the file” above'],
  [/use reinfer \(--reinfer\)/g, 'tick the box above'],
  [/, with termId\b/g, ' under Term above'],
  [/, as number=Column/g, ''],
  [/\bmap (termId|number)=$/g, 'leave that column out under Columns'],
  [/with map, as code=Column, or two, as subject=Column and code=Column/g, 'under Columns'],
  [/, as hold=Column/g, ''],
  [/If it is, map \w+=.*/g, 'If it is, choose it under Columns.'],
  [/only replace lifts/g, 'only “Replace” above lifts'],
  [/with map, as \w+=Column/g, 'under Columns'],
  [/with map, as \w+=.*/g, 'under Columns.'],
  [/go without it, as \w+=/g, 'choose “Leave out” there'],
];

export const onThisScreen = (message: string) =>
  wording.reduce((text, [theirs, ours]) => text.replace(theirs, ours), message);
