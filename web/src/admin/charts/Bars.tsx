import { Link } from 'wouter';
import { Meter } from '../../ui/Meter';
import { Nothing } from '../ui/Nothing';

interface Bar {
  href: string;
  name: string;
  value: number;
  figure: string;
  tone?: string;
  /** A second bar under the first, on the same scale. */
  against?: number;
}

/** A ranked bar chart in plain HTML, so that each label is a link and long names have room. */
export function Bars({ bars, max }: { bars: Bar[]; max: number }) {
  if (!bars.some(({ value }) => value > 0)) return <Nothing>No enrollments yet.</Nothing>;
  return (
    <ol className="bars panel-body">
      {bars.map(({ href, name, value, figure, tone, against }) => (
        <li key={href}>
          <Link href={href} title={name}>
            {name}
          </Link>
          <span>{figure}</span>
          <Meter value={value} max={max} tone={tone} />
          {against !== undefined && <Meter value={against} max={max} />}
        </li>
      ))}
    </ol>
  );
}
