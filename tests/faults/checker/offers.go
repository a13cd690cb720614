package checker

import (
	"slices"
	"time"
)

// Offers are the courses that offer a freed seat, to students who ask for no others. No other rule applies to them.
type Offers struct {
	Courses []string
	// Until is when staff began to turn offers off, so that the waitlists come to rest.
	Until time.Duration
}

func (o Offers) has(course string) bool { return slices.Contains(o.Courses, course) }

// offering is where the journal has brought one such course.
type offering struct {
	// seats has the move that gave each student theirs.
	seats    map[string]Move
	waitlist []string
}

func (o *offering) apply(student string, m Move) {
	delete(o.seats, student)
	o.waitlist = slices.DeleteFunc(o.waitlist, func(other string) bool { return other == student })
	switch m.Status {
	case Waitlisted:
		o.waitlist = append(o.waitlist, student)
	case Confirmed, Offered:
		o.seats[student] = m
	}
}

func (o *offering) status(student string) string {
	if m, seated := o.seats[student]; seated {
		return m.Status
	}
	if slices.Contains(o.waitlist, student) {
		return Waitlisted
	}
	return Cancelled
}

// checkOffers plays the journal in the order of its stamps. A seat is freed only once Postgres has its drop, so no lost
// change excuses one seat too many.
func (v *verdict) checkOffers(h *History) {
	courses := map[string]*offering{}
	for _, course := range h.Offers.Courses {
		courses[course] = &offering{seats: map[string]Move{}}
	}
	var (
		last Stamp
		// gapless means that the journal has every change of the epoch so far.
		gapless bool
	)
	for i, d := range new(verdict).decisions(h) {
		if d.Epoch != last.Epoch {
			gapless = i == 0 || d.Seq == 1
		} else {
			gapless = gapless && d.Seq == last.Seq+1
		}
		last = d.Stamp
		m := d.Moves[0]
		if o := courses[m.Course]; o != nil {
			if gapless {
				v.checkOfferStep(h, o, d)
			}
			if o.apply(d.Student, m); len(o.seats) > h.Capacities[m.Course] {
				v.add(GivenTwice, "%+v left %s with %+v", d, m.Course, o.seats)
			}
		}
	}
	for _, row := range h.Rows {
		if o := courses[row.Course]; o != nil && o.status(row.Student) != row.Status {
			v.add(WrongState, "the journal ends with %s, and Postgres has %+v", o.status(row.Student), row)
		}
	}
}

func (v *verdict) checkOfferStep(h *History, o *offering, d decision) {
	m, before := d.Moves[0], o.seats[d.Student]
	switch {
	case d.Expiry && (before.Status != Offered || d.until < before.Deadline):
		v.add(WrongExpiry, "%+v ended %+v", d, before)
	case m.Status == Confirmed && before.Status == Offered:
		if d.from >= before.Deadline {
			v.add(AcceptedLate, "%+v came after %+v", d, before)
		}
	case m.Status != Confirmed && m.Status != Offered:
	case len(o.waitlist) > 0 && o.waitlist[0] != d.Student:
		v.add(Overtaken, "%s was ahead of %+v", o.waitlist[0], d)
	case m.Status == Confirmed && len(o.waitlist) > 0 && d.until < h.Offers.Until:
		v.add(Unoffered, "%+v", d)
	}
}
