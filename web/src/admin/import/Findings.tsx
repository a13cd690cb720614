import type { Schemas } from '../../api/client';
import { count } from '../../lib/format';
import { Notice } from '../../ui/Notice';
import { type Kind, labelled } from './fields';

/** What an import loses, guesses or leaves unread. */
export function Findings({
  kind,
  result,
}: {
  kind: Kind;
  result: Partial<Pick<Schemas['ImportResult'], 'removed' | 'cleared' | 'warnings' | 'unusedColumns'>>;
}) {
  const { removed = 0, cleared, warnings = [], unusedColumns = [] } = result;
  return (
    <>
      {removed > 0 && <Notice tone="warn">{count(removed, 'removal')} among the updates.</Notice>}
      {cleared && <Notice tone="warn">Blank cells clear stored values in {count(cleared, 'row')}.</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {labelled(kind, warning)}
        </Notice>
      ))}
      {unusedColumns.length > 0 && (
        <Notice tone="info" title={`${count(unusedColumns.length, 'column')} not used`}>
          {unusedColumns.join(', ')}
        </Notice>
      )}
    </>
  );
}
