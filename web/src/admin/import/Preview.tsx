import { refresh } from '../../api/queryClient';
import { number } from '../../lib/format';
import { Notice } from '../../ui/Notice';
import { BackToChecklist } from '../setup/Checklist';
import { useWorkingTerm } from '../terms/workingTerm';
import { Findings } from './Findings';
import { Inferred } from './Inferred';
import { Mapping } from './Mapping';
import { PreviewPanel } from './PreviewPanel';
import { Samples } from './Samples';
import { upload } from './upload';
import { type ImportProps, useImport } from './useImport';

/** Previews, and then imports, a file that goes in whole or not at all. */
export function Preview(props: ImportProps) {
  const { kind } = props.settings;
  const working = useWorkingTerm();
  const run = useImport(props, upload, () => refresh('courses', 'facets', 'terms', 'users', 'me', 'setup'));
  if (run.imported) {
    const { created, updated, unchanged } = run.imported;
    return (
      <div role="status" className="stack">
        <Notice tone="good" title={`${props.file.name} is imported`} aside={<BackToChecklist termId={working} />}>
          {number(created)} added, {number(updated)} updated, {number(unchanged)} unchanged.
        </Notice>
        <Findings kind={kind} result={run.imported} />
      </div>
    );
  }
  const result = run.preview.data;
  const changes = result ? result.created + result.updated : 0;
  return (
    <>
      <PreviewPanel of={run} changes={changes} skipped={result?.skipped}>
        {result && (
          <Notice tone="info" title={changes ? 'Ready to import' : 'This file changes nothing'}>
            {number(result.created)} to add, {number(result.updated)} to update, {number(result.unchanged)} unchanged,{' '}
            {number(result.skippedCount)} skipped.
          </Notice>
        )}
        {result && <Findings kind={kind} result={result} />}
      </PreviewPanel>
      {result?.inferred && <Inferred inferred={result.inferred} />}
      {result?.samples && <Samples kind={kind} samples={result.samples} />}
      <Mapping {...run.columns} />
    </>
  );
}
