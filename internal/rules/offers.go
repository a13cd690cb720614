package rules

import (
	"cmp"
	"time"

	"registrar/internal/enrollment"
)

var errOfferOpen = enrollment.Refuse(enrollment.StatusChanged, "The offer has not run out")

// newOfferEnd is when an offer of the parts would run out, if it were made now. It is nil if they are simply given. A
// set goes by the shortest time that any of its courses has.
func (j *judge) newOfferEnd() (end *time.Time) {
	for _, p := range j.parts {
		if hours := cmp.Or(p.course.OfferHours, j.term.OfferHours); hours != nil && *hours > 0 {
			if own := j.Now.Add(time.Duration(*hours * float64(time.Hour))); end == nil || own.Before(*end) {
				end = &own
			}
		}
	}
	return j.term.OfferEnd(enrollment.Moment(end))
}

// offer holds the parts' seats. The student gives nothing up until they accept.
func (j *judge) offer(until *time.Time) {
	for _, p := range j.parts {
		m := j.waitFor(&p, enrollment.Offered)
		m.Seat, m.OfferExpiresAt = p.seat, until
		j.move(m)
	}
}

// accepting completes an add of an offered course with what the student waited for, unless it names something else.
func (j *judge) accepting(item Item, offered Pair) Item {
	if len(item.With) == 0 {
		item.With = j.waitingWith(offered)
	}
	if item.Replaces == "" && j.pair(offered.Replaces).Status == enrollment.Confirmed {
		item.Replaces = offered.Replaces
	}
	return item
}

var offerExpired = &Code{
	Name: enrollment.OfferExpired, letter: 'X',
	Meaning: "It is too late to accept the offer of a seat.",
	Example: "The offer of COMPSCI-50 ran out at 2027-03-16T12:00:00Z",
}

func offerStands(j *judge) *enrollment.Refusal {
	if j.own.Status != enrollment.Offered {
		return nil
	}
	term := j.Terms[j.TermOf(j.id)] // A removed course's offers end too.
	if end := term.OfferEnd(j.own.OfferExpiresAt); j.reached(end) {
		return offerExpired.refuseAt("The offer of "+j.id+" ran out", end)
	}
	return nil
}

// offerRanOut judges the offer that the pair has now, so a timer that is early, late or for an older one ends nothing.
func offerRanOut(j *judge) *enrollment.Refusal {
	return refuseIf(j.item.Expire && offerStands(j) == nil, errOfferOpen)
}

// noOffer keeps a student who has been offered a seat from waiting for it again, along with a full course.
func noOffer(j *judge) *enrollment.Refusal {
	if j.own.Status == enrollment.Offered && j.item.Waitlist {
		return alreadyWaitlisted.refuse("A seat in %s is on offer; accept or decline it first", j.course.Label())
	}
	return nil
}
