import type { Course } from '../api/client';
import { number } from '../lib/format';
import { Meter } from '../ui/Meter';

export function Seats({ course: { availableSeats: left, totalCapacity: total, waitlistCount } }: { course: Course }) {
  const tone = left <= 0 ? 'bad' : left <= total / 10 ? 'warn' : '';
  return (
    <div className="seats">
      {left > 0 ? (
        <span>
          <strong>{number(left)}</strong> of {number(total)} left
        </span>
      ) : (
        <span>
          <strong>Full</strong>
          {waitlistCount > 0 && ` · ${number(waitlistCount)} waiting`}
        </span>
      )}
      <Meter value={total - left} max={total} tone={tone} />
    </div>
  );
}
