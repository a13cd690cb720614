import type { Course } from '../../api/client';
import { creditRange, number } from '../../lib/format';
import { Stats } from '../ui/Stats';

function seatsNote({ availableSeats, reservedSeats, enrollmentCount, totalCapacity }: Course) {
  if (reservedSeats) return `${number(reservedSeats)} of them reserved`;
  if (availableSeats > 0) return 'not yet taken';
  return enrollmentCount < totalCapacity ? 'its pool is full' : 'the course is full';
}

export function CourseStats({ course }: { course: Course }) {
  const { totalCapacity, overCapacityCount: over, offeredCount: offered = 0, waitlistCapacity } = course;
  return (
    <Stats
      of={[
        [
          'Enrolled',
          course.enrollmentCount - offered,
          `of ${number(totalCapacity)}${over ? `, with ${number(over)} over capacity` : ''}${offered ? `, and ${number(offered)} on offer` : ''}`,
        ],
        ['Seats left', course.availableSeats, seatsNote(course)],
        [
          'Waitlisted',
          course.waitlistCount,
          waitlistCapacity === undefined ? 'no limit' : `limit of ${number(waitlistCapacity)}`,
        ],
        ['Credits', creditRange(course), course.creditsMax ? 'as each student picks' : 'for each student'],
      ]}
    />
  );
}
