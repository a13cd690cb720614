import { number, words } from '../../lib/format';
import { Table } from '../ui/Table';
import { type Pass, passesIn } from '../workflows/outcome';
import type { ResultProps } from '../workflows/WorkflowProgress';

function Findings({ skipped, mended, findings = [] }: Pass) {
  if (skipped) return <span className="hold">Skipped: {skipped}</span>;
  if (mended === 0) return 'No difference';
  return (
    <ul className="examples">
      {findings.map((finding, i) => (
        <li key={i}>{finding}</li>
      ))}
      {mended > findings.length && <li className="muted">and {number(mended - findings.length)} more</li>}
    </ul>
  );
}

/** The result of a reconciliation. */
export function Passes({ result }: ResultProps) {
  return (
    <Table
      label="Findings"
      rows={passesIn(result)}
      rowKey={([name]) => name}
      columns={[
        { name: 'Pass', kind: 'title', cell: ([name]) => <strong>{words(name)}</strong> },
        { name: 'Checked', kind: 'number', cell: ([, pass]) => number(pass.checked) },
        { name: 'Findings', cell: ([, pass]) => <Findings {...pass} /> },
      ]}
    />
  );
}
