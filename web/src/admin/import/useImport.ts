import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { problemOf } from '../../api/error';
import type { Options } from './upload';

export interface ImportProps {
  file: File;
  /** When the file was chosen. */
  at: number;
  settings: Options;
  onMapping: (mapping: Options['mapping']) => void;
}

/** A dry run of the file, repeated as the options change, and then the import itself. */
export function useImport<Result extends { header: string[]; columns: Record<string, string> }>(
  { file, at, settings, onMapping }: ImportProps,
  send: (file: File, options: Options, dryRun: boolean) => Promise<Result>,
  onImported: (result: Result) => unknown,
) {
  const { kind, mapping } = settings;
  const options = { ...settings, at };
  const commit = useMutation({ mutationFn: (chosen: Options) => send(file, chosen, false), onSuccess: onImported });
  const preview = useQuery({
    queryKey: ['preview', options],
    queryFn: () => send(file, options, true),
    staleTime: Infinity,
    gcTime: 0,
    refetchOnWindowFocus: false,
  });

  // The columns stay on screen while the next dry run is under way.
  const [header, setHeader] = useState<string[]>();
  const found = preview.data?.header ?? problemOf(preview.error)?.header;
  if (found && found !== header) setHeader(found);

  const key = JSON.stringify(options);
  const committed = JSON.stringify(commit.variables) === key ? commit : undefined;
  return {
    key,
    preview,
    imported: committed?.data,
    importError: committed?.error ?? null,
    importing: commit.isPending,
    start: () => commit.mutate(options),
    columns: { kind, header, recognised: preview.data?.columns, mapping, onChange: onMapping },
  };
}

export type Import = ReturnType<typeof useImport>;
