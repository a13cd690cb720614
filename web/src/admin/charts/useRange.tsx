import { useUrlState } from '../../lib/url';
import { Segments } from '../ui/Segments';

const ranges = { '1h': 'Hour', '24h': 'Day', '7d': 'Week', '30d': 'Month' };

/** The period of a page's chart, and the control that picks it. */
export function useRange() {
  const url = useUrlState();
  const range = Object.hasOwn(ranges, url.get('range')) ? (url.get('range') as keyof typeof ranges) : '1h';
  return {
    range,
    picker: <Segments label="Period" options={ranges} value={range} onChange={(to) => url.set({ range: to })} />,
  };
}
