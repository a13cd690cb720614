package notify

import (
	"cmp"
	"regexp"
	"time"

	"registrar/internal/enrollment"
)

// when gives a time in the term's zone.
func (s *subject) when(t time.Time) string {
	return t.In(s.zone()).Format("Mon 2 Jan 2006 at 15:04 MST")
}

// zone falls back on that of the latest term that is not history, for what has no term, as a permit for a code.
func (s *subject) zone() *time.Location {
	if id := s.termID(); id != "" {
		return s.catalog.terms[id].Zone()
	}
	var latest enrollment.Term
	for _, t := range s.catalog.terms {
		if !t.IsHistory(s.OccurredAt) && cmp.Or(cmp.Compare(t.StartsOn, latest.StartsOn), cmp.Compare(t.ID, latest.ID)) > 0 {
			latest = t
		}
	}
	return latest.Zone()
}

var refusalTime = regexp.MustCompile(` at \d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)

// inZone rewrites the time in a refusal, which the API gives in UTC.
func (s *subject) inZone(refusal string) string {
	return refusalTime.ReplaceAllStringFunc(refusal, func(phrase string) string {
		t, err := time.Parse(" at "+time.RFC3339, phrase)
		if err != nil {
			return phrase
		}
		return " on " + s.when(t)
	})
}
