import type { components } from '../api/schema';

export type CartItem = components['schemas']['CartItem'];
export type CartChoice = components['schemas']['CartChoice'];
export type Cart = components['schemas']['CartContents'];

// The server enforces both. The screen knows them so that it can say so before the click.
export const maxItems = 15;
export const maxAlternates = 3;

export const choiceOf = ({ courseId, with: others, credits }: CartChoice): CartChoice => ({
  courseId,
  with: others?.length ? others : undefined,
  credits,
});

export const choicesOf = (item: CartItem) => [choiceOf(item), ...(item.alternates ?? [])];

export const idsOf = (choice: CartChoice) => [choice.courseId, ...(choice.with ?? [])];

/** Changes the item whose first choice is this course. */
export const changing = (courseId: string, change: (item: CartItem) => CartItem) => (items: CartItem[]) =>
  items.map((item) => (item.courseId === courseId ? change(item) : item));

const find = <T extends CartChoice>(list: T[], { courseId }: CartChoice) =>
  list.find((other) => other.courseId === courseId);

const distinct = <T extends CartChoice>(list: T[]) => list.filter((one) => find(list, one) === one);

/** One spelling for each cart, so that two can be compared, and an item is known by its first choice. */
export const tidy = ({ items, enterDraw }: Cart): Cart => ({
  items: distinct(items).map((item) => ({
    ...choiceOf(item),
    alternates: item.alternates?.length ? distinct(item.alternates).map(choiceOf) : undefined,
    replaces: item.replaces || undefined,
    waitlist: item.waitlist || undefined,
  })),
  enterDraw: enterDraw ?? false,
});

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

const pick = <T>(base: T, mine: T, theirs: T) => (same(base, mine) ? theirs : mine);

function mergeLists<T extends CartChoice>(
  base: T[],
  mine: T[],
  theirs: T[],
  both: (base: T | undefined, mine: T, theirs: T) => T,
): T[] {
  const order = (list: T[], among: T[]) => list.filter((one) => find(among, one)).map(({ courseId }) => courseId);
  const [leading, other] = same(order(base, mine), order(mine, base)) ? [theirs, mine] : [mine, theirs];
  const ranked = [...leading];
  // What only the other list has goes in above whatever followed it there.
  let at = ranked.length;
  for (const one of other.toReversed()) {
    const found = find(ranked, one);
    if (found) at = ranked.indexOf(found);
    else ranked.splice(at, 0, one);
  }
  return ranked.flatMap((one) => {
    const [was, my, their] = [find(base, one), find(mine, one), find(theirs, one)];
    if (my && their) return [both(was, my, their)];
    // One side removed it. It stays only if the other changed it.
    return same(was, one) ? [] : [one];
  });
}

const mergeItems = (base: CartItem | undefined, mine: CartItem, theirs: CartItem): CartItem => ({
  courseId: mine.courseId,
  with: pick(base?.with, mine.with, theirs.with),
  credits: pick(base?.credits, mine.credits, theirs.credits),
  replaces: pick(base?.replaces, mine.replaces, theirs.replaces),
  waitlist: pick(base?.waitlist, mine.waitlist, theirs.waitlist),
  alternates: mergeLists(base?.alternates ?? [], mine.alternates ?? [], theirs.alternates ?? [], (was, my, their) =>
    pick(was ?? their, my, their),
  ),
});

/** Keeps what each of two tidy carts changed since their base. Where both changed one thing, mine wins. */
export const merge = (base: Cart, mine: Cart, theirs: Cart): Cart =>
  tidy({
    items: mergeLists(base.items, mine.items, theirs.items, mergeItems),
    enterDraw: pick(base.enterDraw, mine.enterDraw, theirs.enterDraw),
  });
