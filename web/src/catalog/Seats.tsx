import type { Course } from '../api/client';
import { number } from '../lib/format';
import { Meter } from '../ui/Meter';

export function Seats({ course }: { course: Course }) {
  const { availableSeats: left, totalCapacity: total, waitlistCount, reservedSeats: reserved = 0 } = course;
  const tone = left <= 0 ? 'bad' : left <= total / 10 ? 'warn' : '';
  return (
    <div className="seats">
      {left > 0 ? (
        <span>
          <strong>{number(left)}</strong> of {number(total)} left
          {reserved > 0 && `, ${reserved < left ? number(reserved) : 'all'} reserved`}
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
