import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Schemas } from '../../api/client';
import { count, number } from '../../lib/format';
import { Nothing } from '../ui/Nothing';
import { dateTimeIn } from '../ui/time';

const tick = { fill: 'var(--muted)', fontSize: 13 };

interface Props {
  series: Schemas['TimeSeries'];
  timeZone: string;
}

export function SeriesChart({ series: { points, bucketSeconds }, timeZone }: Props) {
  const total = points.reduce((sum, point) => sum + point.enrollments, 0);
  if (total === 0) return <Nothing>No enrollments in this period. The chart fills in as students enroll.</Nothing>;
  const format: Intl.DateTimeFormatOptions =
    bucketSeconds <= 3600 ? { hour: 'numeric', minute: '2-digit' } : { month: 'short', day: 'numeric' };
  return (
    <div className="chart">
      <BarChart
        responsive
        width="100%"
        height={230}
        data={points}
        margin={{ top: 8, right: 16 }}
        barCategoryGap="14%"
        aria-label={`${count(total, 'enrollment')} in this period`}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          dataKey="timestamp"
          tickFormatter={(at: string) => new Date(at).toLocaleString(undefined, { ...format, timeZone })}
          minTickGap={56}
          tickLine={false}
          tick={tick}
          stroke="var(--edge)"
        />
        <YAxis
          width="auto"
          allowDecimals={false}
          tickFormatter={number}
          tickLine={false}
          tick={tick}
          axisLine={false}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--info-wash)' }}
          content={({ label, payload }) =>
            label && (
              <div className="card chart-tip" role="status">
                <strong>{count(Number(payload[0]?.value ?? 0), 'enrollment')}</strong>
                <small>From {dateTimeIn(timeZone, String(label))}</small>
              </div>
            )
          }
        />
        <Bar dataKey="enrollments" fill="var(--bar)" radius={[3, 3, 0, 0]} isAnimationActive={false} />
      </BarChart>
    </div>
  );
}
