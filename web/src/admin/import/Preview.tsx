import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { problemOf, statusOf } from '../../api/error';
import { refresh } from '../../api/queryClient';
import { count, number } from '../../lib/format';
import { Skeleton } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { Panel } from '../ui/Panel';
import { onThisScreen } from './advice';
import { Findings } from './Findings';
import { Mapping } from './Mapping';
import { RowNotes } from './RowNotes';
import { Samples } from './Samples';
import { type Options, upload } from './upload';

/** Only a refusal says that nothing was imported. After any other failure, the import may have gone through. */
function isOpen(error: unknown) {
  const status = statusOf(error) ?? 0;
  return status < 400 || status >= 500;
}

/** A dry run of the file, repeated as the options change, and then the import itself. */
export function Preview({ file, at, settings }: { file: File; at: number; settings: Omit<Options, 'mapping'> }) {
  const [mapping, setMapping] = useState<Options['mapping']>({});
  const options = { ...settings, mapping, at };
  const commit = useMutation({
    mutationFn: (chosen: Options) => upload(file, chosen, false),
    onSuccess: () => refresh('courses', 'facets', 'terms', 'users'),
  });
  const preview = useQuery({
    queryKey: ['preview', options],
    queryFn: () => upload(file, options, true),
    staleTime: Infinity,
    gcTime: 0,
    refetchOnWindowFocus: false,
  });

  // The columns stay on screen while the next dry run is under way.
  const [header, setHeader] = useState<string[]>();
  const found = preview.data?.header ?? problemOf(preview.error)?.header;
  if (found && found !== header) setHeader(found);

  const committed = JSON.stringify(commit.variables) === JSON.stringify(options) ? commit : undefined;
  if (committed?.data) {
    const { created, updated, unchanged } = committed.data;
    return (
      <div role="status" className="stack">
        <Notice tone="good" title={`${file.name} is imported`}>
          {number(created)} added, {number(updated)} updated, {number(unchanged)} unchanged.
        </Notice>
        <Findings result={committed.data} />
      </div>
    );
  }
  const error = committed?.error ?? preview.error;
  const badRows = problemOf(error)?.rows;
  const result = preview.data;
  const changes = result ? result.created + result.updated : 0;
  const confirm = (
    <button
      className="button primary"
      disabled={changes === 0 || commit.isPending}
      onClick={() => commit.mutate(options)}
    >
      {commit.isPending && <span className="spinner" />}
      {changes ? `Import ${count(changes, 'change')}` : 'Import'}
    </button>
  );
  return (
    <>
      <Panel title="Preview" actions={confirm}>
        {preview.isPending && <Skeleton />}
        <div className="panel-body stack" aria-live="polite">
          {error &&
            (badRows ? (
              <Notice tone="bad" title={`${count(badRows.length, 'row')} to mend first`}>
                Correct the file and choose it again, or change the columns below.
              </Notice>
            ) : committed?.error && isOpen(committed.error) ? (
              <Notice tone="bad" title="It is not known whether this file was imported">
                {error.message}. Import it again: that is safe, since a repeat changes nothing.
              </Notice>
            ) : (
              <Notice tone="bad" title="This file was not imported">
                {onThisScreen(error.message)}
              </Notice>
            ))}
          {result && (
            <Notice tone="info" title={changes ? 'Ready to import' : 'This file changes nothing'}>
              {number(result.created)} to add, {number(result.updated)} to update, {number(result.unchanged)} unchanged,{' '}
              {number(result.skippedCount)} skipped.
            </Notice>
          )}
          {result && <Findings result={result} />}
        </div>
        <RowNotes
          key={JSON.stringify(options)}
          label={badRows ? 'Problem' : 'Why it is skipped'}
          notes={badRows ?? result?.skipped ?? []}
        />
      </Panel>
      {result?.samples && <Samples kind={settings.kind} samples={result.samples} />}
      {header && (
        <Mapping
          kind={settings.kind}
          header={header}
          recognised={result?.columns}
          mapping={mapping}
          onChange={setMapping}
        />
      )}
    </>
  );
}
