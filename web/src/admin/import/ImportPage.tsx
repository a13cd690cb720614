import { FileUp } from 'lucide-react';
import { termName } from '../../enroll/terms';
import { useUrlState } from '../../lib/url';
import { useDebounced } from '../../lib/useDebounced';
import { Field } from '../../ui/Field';
import { Check } from '../../ui/filters';
import { Notice } from '../../ui/Notice';
import { PageHeader } from '../../ui/PageHeader';
import { useKnownTerms } from '../terms/queries';
import { useWorkingTerm } from '../terms/workingTerm';
import { Panel } from '../ui/Panel';
import { Segments } from '../ui/Segments';
import { WorkflowProgress } from '../workflows/WorkflowProgress';
import { blank, useDraft } from './draft';
import { EnrollmentsPreview } from './EnrollmentsPreview';
import { type Kind, kinds } from './fields';
import { Preview } from './Preview';
import { RefusedRows } from './RefusedRows';
import type { Options } from './upload';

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

// Completions are of past terms, and a hold is mostly for every term.
const ofWorkingTerm: Kind[] = ['courses', 'sections', 'standings', 'enrollments'];

export function ImportPage() {
  const url = useUrlState();
  const kind = Object.hasOwn(kinds, url.get('kind')) ? (url.get('kind') as Kind) : 'courses';
  const terms = useKnownTerms().filter(({ archiveState }) => !archiveState || kind === 'completions');
  const working = useWorkingTerm();
  const suggested = ofWorkingTerm.includes(kind) && terms.some((term) => term.termId === working) ? working : '';
  const [draft, setDraft] = useDraft();
  const edit = (change: Partial<typeof draft>) => setDraft({ ...draft, ...change });
  const { chosen, termId = suggested, ...options } = draft;
  const { encoding, releaseSeats, reinfer, fileTerm, defaultCapacity, source } = options;
  const replaces = replacements[kind];
  // A file that is mended and chosen again keeps its options. Another starts afresh.
  const choose = (file: File, at: number) => {
    url.set({ workflow: '' });
    setDraft({ ...(chosen && chosen.file.name !== file.name ? blank : draft), chosen: { file, at } });
  };
  // These mean something else for each kind.
  const chooseKind = (to: Kind) => {
    edit({ replace: false, mapping: {} });
    url.set({ kind: to });
  };
  const needsTerm = kind === 'standings' || kind === 'sections';
  const workflowId = url.get('workflow');
  const settledSource = useDebounced(source.trim());
  const settledFileTerm = useDebounced(fileTerm.trim());
  const settledCapacity = useDebounced(defaultCapacity);
  const settings = {
    ...options,
    kind,
    termId,
    source: source && settledSource,
    fileTerm: fileTerm && settledFileTerm,
    defaultCapacity: defaultCapacity && settledCapacity,
  };
  const props = chosen && { ...chosen, settings, onMapping: (mapping: Options['mapping']) => edit({ mapping }) };
  return (
    <>
      <PageHeader
        title="Import"
        lead={`Nothing changes until you confirm. ${kind === 'enrollments' ? 'Each row then goes in, or is refused, on its own.' : 'An import is all or nothing.'}`}
      />
      <Panel
        title="File"
        actions={<Segments label="What the file holds" options={kinds} value={kind} onChange={chooseKind} />}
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
              <Field
                label="Term"
                hint={
                  replaces
                    ? 'For rows that name none'
                    : kind === 'courses' && termId
                      ? 'For every course in the file'
                      : undefined
                }
              >
                <select value={termId} onChange={({ target }) => edit({ termId: target.value })}>
                  <option value="">{needsTerm ? 'Choose a term' : 'As the file says'}</option>
                  {terms.map((term) => (
                    <option key={term.termId} value={term.termId}>
                      {termName(term)}
                    </option>
                  ))}
                </select>
              </Field>
            )}
            {kind === 'holds' && (
              <Field label="Source" hint="The office, such as bursar">
                <input maxLength={50} value={source} onChange={({ target }) => edit({ source: target.value })} />
              </Field>
            )}
            {kind === 'sections' && (
              <Field label="Term in the file" hint="Only if it holds several">
                <input maxLength={100} value={fileTerm} onChange={({ target }) => edit({ fileTerm: target.value })} />
              </Field>
            )}
            {(kind === 'courses' || kind === 'sections') && (
              <Field label="Default capacity" hint="For new courses that have none">
                <input
                  inputMode="numeric"
                  maxLength={6}
                  value={defaultCapacity}
                  onChange={({ target }) => edit({ defaultCapacity: target.value.replace(/\D/g, '') })}
                />
              </Field>
            )}
            <Field label="Text encoding">
              <select value={encoding} onChange={({ target }) => edit({ encoding: target.value })}>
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
              onChange={(on) => edit({ reinfer: on })}
            />
          )}
          {replaces && <Check label={replaces} value={settings.replace} onChange={(on) => edit({ replace: on })} />}
          {kind === 'users' && (
            <Check
              label="Let the file remove students who hold seats, and drop their courses"
              value={releaseSeats}
              onChange={(on) => edit({ releaseSeats: on })}
            />
          )}
        </div>
      </Panel>
      {workflowId && (
        <WorkflowProgress key={workflowId} title="Import of enrollments" workflowId={workflowId} Result={RefusedRows} />
      )}
      {props &&
        (needsTerm && !termId ? (
          <Notice tone="info">Choose the term that this file belongs to.</Notice>
        ) : kind === 'holds' && !settings.source ? (
          <Notice tone="info">Name the source that these holds come from.</Notice>
        ) : kind === 'enrollments' ? (
          <EnrollmentsPreview key={props.file.name} {...props} onStarted={(workflow) => url.set({ workflow })} />
        ) : (
          <Preview key={`${kind} ${props.file.name}`} {...props} />
        ))}
    </>
  );
}
