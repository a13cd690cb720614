import { weekdays } from '../lib/format';
import { useUrlState } from '../lib/url';
import { useRights } from '../session/rights';

const none = { department: '', days: '', from: '', until: '', open: '', fits: '', eligible: '' };

/** The catalog's filters, which live in the address. */
export function useFilters() {
  const url = useUrlState();
  const student = useRights().enroll;
  const days = weekdays.filter((day) => url.get('days').toUpperCase().split(',').includes(day));
  const values = {
    department: url.get('department') || undefined,
    days: days.length > 0 ? days : undefined,
    from: url.get('from') || undefined,
    until: url.get('until') || undefined,
    open: url.get('open') !== '' || undefined,
    // A student's link still works for someone who has no week.
    fits: (student && url.get('fits') !== '') || undefined,
    eligible: (student && url.get('eligible') !== '') || undefined,
  };
  return {
    values,
    active: Object.values(values).filter(Boolean).length,
    set: (changes: Partial<typeof none>) => url.set(changes),
    clear: () => url.set(none),
  };
}
