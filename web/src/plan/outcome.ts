import type { Schemas } from '../api/client';
import type { Refusal } from '../enroll/intents';
import type { Checkout } from '../enroll/savedIntents';
import { type Cart, tidy } from './cart';
import { editCart } from './saving';
import { storedByTerm } from './stored';

export type ItemOutcome = Schemas['ItemOutcome'];

/** What came of the last checkout of a term, until the student dismisses it. */
interface Outcome {
  asked: Checkout['items'];
  /** In the order of `asked`. Absent if the request was refused as a whole, or never answered. */
  items?: ItemOutcome[];
  refusal?: Refusal;
}

export const outcomes = storedByTerm<Outcome>('outcome');

export const wasHad = ({ outcome, code }: ItemOutcome) => outcome !== 'REFUSED' || code === 'ALREADY_ENROLLED';

/** Keeps the answer for whichever tab shows the plan, and takes what was had out of the plan. */
export function recordCheckout(userId: string, { termId, items: asked }: Checkout, answer: Omit<Outcome, 'asked'>) {
  outcomes.set(userId, termId, { asked, ...answer });
  const had = answer.items?.flatMap((one, i) => (wasHad(one) ? asked[i]?.courseId : [])) ?? [];
  const without = (cart: Cart) => ({ ...cart, items: cart.items.filter(({ courseId }) => !had.includes(courseId)) });
  editCart(userId, termId, without, tidy({ items: asked }));
}
