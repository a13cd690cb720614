import { useUrlState } from '../../lib/url';
import { Segments } from '../ui/Segments';

const ranges = { '1h': 'Hour', '24h': 'Day', '7d': 'Week', '30d': 'Month' };

/** The period of a page's chart, and the control that picks it. */
export function useRange() {
  const url = useUrlState();
  const range = Object.hasOwn(ranges, url.get('range')) ? (url.get('range') as keyof typeof ranges) : '1h';
  return {
    // The chart’s labels are in the device’s time, so its days must be too.
    span: { range, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone },
    picker: <Segments label="Period" options={ranges} value={range} onChange={(to) => url.set({ range: to })} />,
  };
}
