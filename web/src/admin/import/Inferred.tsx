import type { Schemas } from '../../api/client';
import { count, number } from '../../lib/format';
import { Panel } from '../ui/Panel';

const findings = [
  ['links', 'Offerings whose components are taken together'],
  ['groups', 'Offerings whose sections are linked in groups'],
  ['pools', 'Cross-listings that share their seats'],
  ['repeatable', 'Offerings of which a student may take several sections'],
  ['kept', 'Corrections by staff that stay'],
  ['missing', 'Sections that the file lacks, and that stay'],
] as const;

/** What the importer read between the lines of a section file. */
export function Inferred({ inferred }: { inferred: Schemas['Inferred'] }) {
  const found = findings.filter(([name]) => inferred[name].count > 0);
  return (
    <Panel title="What was inferred">
      <p className="panel-body">
        {count(inferred.offerings, 'offering')}
        {found.length > 0
          ? '. A course’s form corrects any of this after the import.'
          : ', with no links or cross-listings.'}
      </p>
      {found.map(([name, title]) => {
        const { count: all, examples = [] } = inferred[name];
        return (
          <details key={name}>
            <summary>
              {title}: {number(all)}
            </summary>
            <ul className="panel-body examples">
              {examples.map((example) => (
                <li key={example}>{example}</li>
              ))}
              {all > examples.length && <li className="muted">and {number(all - examples.length)} more</li>}
            </ul>
          </details>
        );
      })}
    </Panel>
  );
}
