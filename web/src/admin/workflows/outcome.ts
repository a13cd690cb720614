import type { Schemas } from '../../api/client';
import { words } from '../../lib/format';
import type { Tone } from '../../ui/Notice';

export interface Pass {
  checked: number;
  mended: number;
  findings?: string[];
  skipped?: string;
}

export const countsIn = (result: unknown) =>
  Object.entries((result as { counts?: Record<string, number> } | null)?.counts ?? {}).filter(([, n]) => n > 0);

export const isFailure = (outcome: string) => ['FAILED', 'REFUSED', 'NOT_FOUND'].includes(outcome);

/** The passes of a reconciliation, by name. Any other result has none. */
export function passesIn(result: unknown): [string, Pass][] {
  const passes = (result ?? {}) as Record<string, Pass | undefined>;
  return ['sweep', 'catalog', 'seats'].flatMap((name) => {
    const pass = passes[name];
    return typeof pass === 'object' ? [[name, pass] as [string, Pass]] : [];
  });
}

/** A workflow completes even if it could do none of its work, so its result has the last word. */
export function outcomeOf({ status, result }: Schemas['WorkflowState']): [label: string, tone: Tone] {
  if (status !== 'COMPLETED') return [words(status), status === 'RUNNING' ? 'info' : 'bad'];
  const passes = passesIn(result).map(([, pass]) => pass);
  const failed = [...countsIn(result).map(([outcome]) => isFailure(outcome)), ...passes.map((p) => Boolean(p.skipped))];
  if (failed.length > 0 && failed.every(Boolean))
    return [passes.length > 0 ? 'Nothing was checked' : 'None went through', 'bad'];
  if (failed.includes(true)) return ['Completed in part', 'warn'];
  return passes.some(({ mended }) => mended > 0) ? ['Found differences', 'warn'] : ['Completed', 'good'];
}
