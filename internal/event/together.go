package event

import (
	"slices"

	"registrar/internal/enrollment"
)

// nameTheRest adds the other courses of a change that staff or an expiry made. Its events go to different partitions, so
// a reader could not otherwise tell the student of it once.
func (j *Journaled) nameTheRest(nth int, state *EnrollmentState) {
	var enrolled, seatsDropped, waitsEnded, expired []string
	for i, move := range j.Moves {
		if !j.makesEvent(i) || j.Effects[i] == Superseded || move.CreditsBefore != nil {
			continue
		}
		switch kind, before := kindOf(j.Cause, move.Status, j.Effects[i]), enrollment.Status(j.Effects[i]); {
		case kind == StaffEnrolled:
			enrolled = append(enrolled, move.CourseID)
		case kind == StaffDropped && before.Waits():
			waitsEnded = append(waitsEnded, move.CourseID)
		case kind == StaffDropped:
			seatsDropped = append(seatsDropped, move.CourseID)
		case kind == OfferExpired && before == enrollment.Offered:
			expired = append(expired, move.CourseID)
		}
	}
	own := j.Moves[nth].CourseID
	if slices.Contains(enrolled, own) {
		state.Dropped = seatsDropped
	} else if slices.Contains(seatsDropped, own) {
		state.ReplacedBy = enrolled
	}
	for _, alike := range [][]string{enrolled, seatsDropped, waitsEnded, expired} {
		if i := slices.Index(alike, own); i >= 0 {
			state.With = slices.Delete(alike, i, i+1)
		}
	}
}
