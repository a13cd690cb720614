import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { problemOf, statusOf } from '../../api/error';
import { count } from '../../lib/format';
import { Skeleton } from '../../ui/Loaded';
import { Notice } from '../../ui/Notice';
import { Panel } from '../ui/Panel';
import { labelled } from './fields';
import { RowNotes } from './RowNotes';
import type { Import } from './useImport';

/** Only a refusal says that nothing was imported. After any other failure, the import may have gone through. */
function isOpen(error: unknown) {
  const status = statusOf(error) ?? 0;
  return status < 400 || status >= 500;
}

interface Props {
  of: Import;
  changes: number;
  skipped?: Schemas['RowNote'][];
  /** What the dry run found. */
  children: ReactNode;
}

export function PreviewPanel({
  of: { key, preview, importError, importing, start, columns },
  changes,
  skipped = [],
  children,
}: Props) {
  const error = importError ?? preview.error;
  const badRows = problemOf(error)?.rows;
  const confirm = (
    <button className="button primary" disabled={changes === 0 || importing} onClick={start}>
      {importing && <span className="spinner" />}
      {changes ? `Import ${count(changes, 'change')}` : 'Import'}
    </button>
  );
  return (
    <Panel title="Preview" actions={confirm}>
      {preview.isPending && <Skeleton />}
      <div className="panel-body stack" aria-live="polite">
        {error &&
          (badRows ? (
            <Notice tone="bad" title={`${count(badRows.length, 'row')} to mend first`}>
              Correct the file and choose it again, or change the columns below.
            </Notice>
          ) : importError && isOpen(importError) ? (
            <Notice tone="bad" title="It is not known whether this file was imported">
              {error.message}. Import it again: that is safe, since a repeat changes nothing.
            </Notice>
          ) : (
            <Notice tone="bad" title="This file was not imported">
              {labelled(columns.kind, error.message)}
            </Notice>
          ))}
        {children}
      </div>
      <RowNotes
        key={key}
        kind={columns.kind}
        label={badRows ? 'Problem' : 'Why it is skipped'}
        notes={badRows ?? skipped}
      />
    </Panel>
  );
}
