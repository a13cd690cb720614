package rules

import (
	"slices"

	"registrar/internal/enrollment"
)

var errTooManyMoves = invalidRequest.refuse("A request may move at most %d courses, and each once", enrollment.MaxMoves)

// carryOut makes the moves of an item that breaks no rule. The item's own course comes first.
func (j *judge) carryOut(when occasion) {
	if when == promoting {
		if until := j.newOfferEnd(); until != nil {
			j.offer(until)
			return
		}
	}
	switch first := &j.parts[0]; when {
	case joining:
		j.joinLists()
		return
	case amending:
		j.move(enrollment.Move{
			CourseID: first.id, Status: enrollment.Confirmed, Restates: true, Permits: first.permits,
			Credits: first.chosen(), CreditsBefore: new(first.course.CreditsFor(first.own.Credits)),
		})
		return
	case dropping:
		j.cancel(first.id)
	default:
		for i, p := range j.parts {
			j.move(enrollment.Move{CourseID: p.id, Status: enrollment.Confirmed, Credits: p.chosen(), Replaces: j.replacedBy(i), Seat: p.seat, Permits: p.permits})
		}
	}
	for _, id := range j.given {
		if when != dropping || id != j.item.CourseID {
			j.cancel(id)
		}
	}
	for _, p := range j.parts {
		j.cancel(j.waitingWith(p.own)...)
	}
	j.endStrandedWaits()
}

// chosen is 0 for a course that leaves no choice, so that its seats follow an edit of its credits.
func (p *part) chosen() float64 {
	if p.course.CreditsMax == 0 {
		return 0
	}
	return p.course.CreditsFor(p.credits)
}

// replacedBy names the seat that a part takes the place of.
func (j *judge) replacedBy(nth int) string {
	for _, id := range j.given {
		if old := j.Courses[id]; old != nil && old.sameComponent(j.parts[nth].course) {
			return id
		}
	}
	if nth == 0 {
		return j.item.Replaces
	}
	return ""
}

func (j *judge) joinLists() {
	for _, p := range j.parts {
		if j.move(j.waitFor(&p, enrollment.Waitlisted)); !p.full {
			j.plan.Free = append(j.plan.Free, p.id)
		}
	}
}

// waitFor is a move that remembers the rest of the item, for when the wait is over.
func (j *judge) waitFor(p *part, status enrollment.Status) enrollment.Move {
	m := enrollment.Move{CourseID: p.id, Status: status, Credits: p.chosen(), Replaces: j.item.Replaces, Permits: p.permits}
	for _, other := range j.parts {
		if other.id != p.id {
			m.With = append(m.With, other.id)
		}
	}
	return m
}

// endStrandedWaits ends the wait for a lab, say, of a student who has just given up its lecture.
func (j *judge) endStrandedWaits() {
	for _, id := range j.given {
		gone := j.Courses[id]
		if gone == nil || gone.Code == "" || j.keeps(gone.sameComponent) {
			continue
		}
		standsIn := func(id string) bool { return j.Courses[id] != nil && j.Courses[id].sameComponent(gone) }
		for _, before := range j.student.Pairs {
			pair, wanted := j.pair(before.CourseID), j.Courses[before.CourseID]
			if pair.Status.Waits() && wanted != nil && wanted.linkedTo(gone) && !slices.ContainsFunc(pair.With, standsIn) {
				j.cancel(append(j.waitingWith(pair), pair.CourseID)...)
			}
		}
	}
}

// restate brings along the seats that are linked to those which move, and the ones that are being left for them.
// Changes overtake each other, and Postgres must never have half a set, or two sections for one.
func (j *judge) restate() {
	for i := 0; i < len(j.plan.Moves) && j.plan.Refusal == nil; i++ {
		moved := j.Courses[j.plan.Moves[i].CourseID]
		if moved == nil || (moved.Code == "" && moved.Pool == "") {
			continue
		}
		for _, pair := range j.student.Pairs {
			other := j.Courses[pair.CourseID]
			if _, done := find(j.plan.After, pair.CourseID); done || other == nil || len(pair.Holds) == 0 {
				continue
			}
			if left := pair.Status == enrollment.Cancelled && (other.excludes(moved) || other.pooledWith(moved)); !left && !other.linkedTo(moved) {
				continue
			}
			if len(j.plan.Moves) == enrollment.MaxMoves {
				j.plan.Refusal = errTooManyLeaving
				return
			}
			j.move(enrollment.Move{
				CourseID: pair.CourseID, Status: pair.Status, Credits: pair.Credits, Restates: true,
				Replaces: pair.Replaces, With: pair.With, OfferExpiresAt: pair.OfferExpiresAt,
			})
		}
	}
}

func (j *judge) cancel(courseIDs ...string) {
	for _, id := range courseIDs {
		j.move(enrollment.Move{CourseID: id, Status: enrollment.Cancelled})
	}
}

func (j *judge) move(m enrollment.Move) {
	if _, moved := find(j.plan.After, m.CourseID); moved || len(j.plan.Moves) == enrollment.MaxMoves {
		j.plan.Refusal = errTooManyMoves
		return
	}
	m.TermID = j.TermOf(m.CourseID)
	before := j.pair(m.CourseID)
	after := Pair{CourseID: m.CourseID, Status: m.Status, Credits: m.Credits, Holds: before.Holds, Seat: before.Seat}
	if m.Status.Waits() {
		after.Replaces, after.With, after.OfferExpiresAt = m.Replaces, m.With, m.OfferExpiresAt
	}
	switch course := j.Courses[m.CourseID]; {
	case !m.Status.Seated():
	case m.Restates:
		m.Seat = before.Seat
	case len(before.Holds) > 0:
		after.Seat = m.Seat
	case m.Reserve == "":
		after.Seat, after.Holds = m.Seat, course.holds
	default:
		after.Seat, after.Holds = m.Seat, HoldsOf(course.ID, course.PoolID, m.Reserve)
	}
	j.plan.Moves, j.plan.After = append(j.plan.Moves, m), append(j.plan.After, after)
}
