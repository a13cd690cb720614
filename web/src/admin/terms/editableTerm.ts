import { api, call, type Schemas } from '../../api/client';
import { date } from '../../lib/format';
import type { Editable } from '../ui/edit';
import { dateTimeIn } from '../ui/time';

export function editableTerm(term: Schemas['Term']): Editable<Schemas['Term'], Schemas['TermRules']> {
  const path = { termId: term.termId };
  return {
    opened: term,
    read: () => api.GET('/api/v1/admin/terms/{termId}', { params: { path } }),
    // A PUT replaces every rule, so the rest go back as they were just read.
    write: (
      changes,
      header,
      { name, startsOn, endsOn, opensAt, closesAt, dropDeadline, maxCredits, offerHours, timeZone },
    ) =>
      call(
        api.PUT('/api/v1/admin/terms/{termId}', {
          params: { path, header },
          body: {
            name,
            startsOn,
            endsOn,
            opensAt,
            closesAt,
            dropDeadline,
            maxCredits,
            offerHours,
            timeZone,
            ...changes,
          },
        }),
      ),
    show: ({ name, startsOn, endsOn, opensAt, closesAt, dropDeadline, maxCredits, offerHours, timeZone }) => ({
      name: ['Name', name],
      startsOn: ['First day', startsOn && date(startsOn)],
      endsOn: ['Last day', endsOn && date(endsOn)],
      opensAt: ['Registration opens', opensAt && dateTimeIn(timeZone, opensAt)],
      closesAt: ['Registration closes', closesAt && dateTimeIn(timeZone, closesAt)],
      dropDeadline: ['Drop deadline', dropDeadline && dateTimeIn(timeZone, dropDeadline)],
      maxCredits: ['Credit limit', maxCredits],
      offerHours: ['Offer hours', offerHours],
      timeZone: ['Campus time zone', timeZone],
    }),
  };
}
