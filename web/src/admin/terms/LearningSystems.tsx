import { api, call } from '../../api/client';
import { ExportButton } from '../ui/ExportButton';
import { Panel } from '../ui/Panel';

export function LearningSystems({ termId, dated }: { termId: string; dated: boolean }) {
  const button = (format: 'canvas' | 'oneroster', label: string) => (
    <ExportButton
      name={`${termId}-${format}`}
      type="zip"
      label={label}
      load={() =>
        call(api.GET(`/api/v1/admin/export/${format}`, { params: { query: { termId: [termId] } }, parseAs: 'blob' }))
      }
    />
  );
  const actions = (
    <>
      {button('canvas', 'Export for Canvas')}
      {dated && button('oneroster', 'Export as OneRoster')}
    </>
  );
  return (
    <Panel title="Learning systems" actions={actions}>
      <div className="panel-body">
        <p className="muted">
          A zip of this term’s courses, people and rosters as they are now, for Canvas’s SIS import or a system that
          reads OneRoster 1.1. Importing it also takes out the students who have dropped.
          {!dated && ' For OneRoster, the term needs a first and a last day.'}
        </p>
      </div>
    </Panel>
  );
}
