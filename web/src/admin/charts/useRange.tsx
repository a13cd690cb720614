import { useUrlState } from '../../lib/url';
import { useZones } from '../terms/zones';
import { Segments } from '../ui/Segments';

const ranges = { '1h': 'Hour', '24h': 'Day', '7d': 'Week', '30d': 'Month' };

/** The period of a page's chart, and the control that picks it. */
export function useRange(termId?: string) {
  const timeZone = useZones()(termId);
  const url = useUrlState();
  const range = Object.hasOwn(ranges, url.get('range')) ? (url.get('range') as keyof typeof ranges) : '1h';
  return {
    span: { range, timeZone },
    picker: <Segments label="Period" options={ranges} value={range} onChange={(to) => url.set({ range: to })} />,
  };
}
