import type { Schemas } from '../../api/client';
import { count, words } from '../../lib/format';
import type { Draw } from './queries';

export const kindOf = ({ rehearse, capacities }: Draw) =>
  capacities ? 'What-if rehearsal' : rehearse ? 'Rehearsal' : 'Draw';

export const tiersOf = (tiers: string[] = []) => [...tiers, 'everyone else'].join(', then ');

export const triedIn = ({ capacities }: Draw) =>
  capacities && count(Object.keys(capacities).length, 'other capacity', 'other capacities');

/** Why something was refused. Some refusals are kept without their sentence. */
export const reasonOf = ({ code, error }: Pick<Schemas['ItemOutcome'], 'code' | 'error'>) =>
  error ?? (code && words(code));
