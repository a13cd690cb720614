import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { Field } from '../../ui/Field';
import { Check } from '../../ui/filters';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { useTerms } from '../terms/queries';
import { Panel } from '../ui/Panel';
import { Segments } from '../ui/Segments';
import { WorkflowProgress } from '../workflows/WorkflowProgress';
import { EnrollmentsPreview } from './EnrollmentsPreview';
import { type Kind, kinds } from './fields';
import { Preview } from './Preview';
import { RefusedRows } from './RefusedRows';

const encodings = [
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'macintosh',
  'utf-16le',
  'shift_jis',
  'gb18030',
  'big5',
  'euc-kr',
];

const replacements: Partial<Record<Kind, string>> = {
  completions: 'Replace: the students in the file keep no other completions',
  holds: 'Replace: lift every hold from this source that the file lacks',
};

export function ImportPage() {
  const url = useUrlState();
  const kind = Object.hasOwn(kinds, url.get('kind')) ? (url.get('kind') as Kind) : 'courses';
  const termId = url.get('term');
  const terms = useTerms().data?.filter(({ archiveState }) => !archiveState || kind === 'completions') ?? [];
  const replaces = replacements[kind];
  const [chosen, setChosen] = useState<{ file: File; at: number }>();
  const [encoding, setEncoding] = useState('');
  const [releaseSeats, setReleaseSeats] = useState(false);
  const [reinfer, setReinfer] = useState(false);
  const [fileTerm, setFileTerm] = useState('');
  const settledFileTerm = useDebounced(fileTerm.trim());
  const [defaultCapacity, setDefaultCapacity] = useState('');
  const settledCapacity = useDebounced(defaultCapacity);
  const [source, setSource] = useState('');
  const settledSource = useDebounced(source.trim());
  // It means something else for each kind, so a tick counts for only one.
  const [replacing, setReplacing] = useState<Kind>();
  // A file that is mended and chosen again keeps its options. Another starts afresh.
  const choose = (file: File, at: number) => {
    if (chosen && chosen.file.name !== file.name) {
      setEncoding('');
      setReleaseSeats(false);
      setDefaultCapacity('');
      setReinfer(false);
      setFileTerm('');
      setSource('');
      setReplacing(undefined);
      url.set({ term: '' });
    }
    url.set({ workflow: '' });
    setChosen({ file, at });
  };
  const needsTerm = kind === 'standings' || kind === 'sections';
  const workflowId = url.get('workflow');
  const settings = {
    kind,
    termId,
    encoding,
    releaseSeats,
    reinfer,
    source: source && settledSource,
    replace: replacing === kind,
    fileTerm: fileTerm && settledFileTerm,
    defaultCapacity: defaultCapacity && settledCapacity,
  };
  return (
    <>
      <PageHeader
        title="Import"
        lead={`Nothing changes until you confirm. ${kind === 'enrollments' ? 'Each row then goes in, or is refused, on its own.' : 'An import is all or nothing.'}`}
      />
      <Panel
        title="File"
        actions={
          <Segments label="What the file holds" options={kinds} value={kind} onChange={(to) => url.set({ kind: to })} />
        }
      >
        <div className="panel-body stack">
          <label className="drop-zone">
            <FileUp />
            <strong>{chosen?.file.name ?? 'Choose a file, or drop one here'}</strong>
            <small>{chosen ? 'Choose again to replace it' : 'CSV, Excel (xlsx), or a zip of CSV files'}</small>
            <input
              type="file"
              accept=".csv,.tsv,.txt,.xlsx,.zip"
              onChange={({ target, timeStamp }) => {
                const file = target.files?.[0];
                if (file) choose(file, timeStamp);
                target.value = ''; // So that the same file, once mended, can be chosen again.
              }}
            />
          </label>
          <div className="fields">
            {kind !== 'users' && (
              <Field label="Term" hint={replaces && 'For rows that name none'}>
                <select value={termId} onChange={({ target }) => url.set({ term: target.value })}>
                  <option value="">{needsTerm ? 'Choose a term' : 'As the file says'}</option>
                  {terms.map((term) => (
                    <option key={term.termId}>{term.termId}</option>
                  ))}
                </select>
              </Field>
            )}
            {kind === 'holds' && (
              <Field label="Source" hint="The office, such as bursar">
                <input maxLength={50} value={source} onChange={({ target }) => setSource(target.value)} />
              </Field>
            )}
            {kind === 'sections' && (
              <Field label="Term in the file" hint="Only if it holds several">
                <input maxLength={100} value={fileTerm} onChange={({ target }) => setFileTerm(target.value)} />
              </Field>
            )}
            {(kind === 'courses' || kind === 'sections') && (
              <Field label="Default capacity" hint="For new courses that have none">
                <input
                  inputMode="numeric"
                  maxLength={6}
                  value={defaultCapacity}
                  onChange={({ target }) => setDefaultCapacity(target.value.replace(/\D/g, ''))}
                />
              </Field>
            )}
            <Field label="Text encoding">
              <select value={encoding} onChange={({ target }) => setEncoding(target.value)}>
                <option value="">UTF-8</option>
                {encodings.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </Field>
          </div>
          {kind === 'sections' && (
            <Check
              label="Let what is inferred replace the links and pools that staff have corrected"
              value={reinfer}
              onChange={setReinfer}
            />
          )}
          {replaces && (
            <Check label={replaces} value={settings.replace} onChange={(on) => setReplacing(on ? kind : undefined)} />
          )}
          {kind === 'users' && (
            <Check
              label="Let the file remove students who hold seats, and drop their courses"
              value={releaseSeats}
              onChange={setReleaseSeats}
            />
          )}
        </div>
      </Panel>
      {workflowId && (
        <WorkflowProgress key={workflowId} title="Import of enrollments" workflowId={workflowId} Result={RefusedRows} />
      )}
      {/* By its key, a file that is mended and chosen again keeps its mapping. */}
      {chosen &&
        (needsTerm && !termId ? (
          <Notice tone="info">Choose the term that this file belongs to.</Notice>
        ) : kind === 'holds' && !settings.source ? (
          <Notice tone="info">Name the source that these holds come from.</Notice>
        ) : kind === 'enrollments' ? (
          <EnrollmentsPreview
            key={chosen.file.name}
            {...chosen}
            settings={settings}
            onStarted={(workflow) => url.set({ workflow })}
          />
        ) : (
          <Preview key={`${kind} ${chosen.file.name}`} {...chosen} settings={settings} />
        ))}
    </>
  );
}
