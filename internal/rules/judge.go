package rules

import (
	"slices"
	"time"

	"registrar/internal/enrollment"
)

// part is one of the courses that an item asks for.
type part struct {
	id string
	// course is nil if it is unknown or removed.
	course *Course
	own    Pair
	// credits is what the student chooses, or 0.
	credits float64
	// full means that the course has no seat for this student.
	full bool
	// reserved means that it has free ones, but for others.
	reserved bool
	seat     enrollment.Seat
	// permits lists the ids of those that the part needs.
	permits []string
}

// judge makes one plan. Rules ask it about time and counters, so that it can note what they relied on.
type judge struct {
	*World
	student   *Student
	request   *Request
	plan      Plan
	promoting bool
	// checking leaves out the refusals that will have passed by the time of a real request.
	checking bool
	// terse spares a refusal the words that are slow to find, when nobody will read them.
	terse bool
	// termID is that of the cart, if there is one. mustWait is its wish's, and hoped the courses that count as had.
	termID   string
	mustWait bool
	hoped    []*Course

	item  Item
	parts []part
	// given lists the seats that the item gives up.
	given    []string
	term     enrollment.Term
	standing enrollment.Standing
	// part is the one that a rule is asked about.
	*part
	// room spares the usual item an allocation.
	room [2]part
}

func (j *judge) consider(item Item) {
	j.item, j.parts = item, append(j.room[:0], j.partOf(item.CourseID))
	if own := &j.parts[0].own; own.Status == enrollment.Offered && !item.Drop && !item.Amend {
		j.item = j.accepting(item, *own)
	}
	for _, id := range j.item.With {
		if p := j.partOf(id); p.own.Status != enrollment.Confirmed { // One that the student has is simply kept.
			j.parts = append(j.parts, p)
		}
	}
	if j.part = &j.parts[0]; item.Credits != nil {
		j.credits = *item.Credits
	}
	j.findGiven()
	j.term, j.standing = enrollment.Term{}, enrollment.Standing{}
	if j.course == nil {
		return
	}
	j.term = j.Terms[j.course.TermID]
	for _, standing := range j.student.Standings {
		if standing.TermID == j.course.TermID {
			j.standing = standing
		}
	}
}

func (j *judge) partOf(courseID string) part {
	p := part{id: courseID, course: j.active(courseID), own: j.pair(courseID)}
	if p.own.Status != enrollment.Cancelled {
		p.credits = p.own.Credits
	}
	return p
}

func (j *judge) add() {
	if j.findSeats() {
		j.decide(taking)
	} else {
		j.decide(joining)
	}
}

func (j *judge) decide(when occasion) {
	for j.plan.Refusal = range j.refusals(when) {
		return
	}
	j.carryOut(when)
}

// refusals yields what the rules have against the item, in their order.
func (j *judge) refusals(when occasion) func(func(*enrollment.Refusal) bool) {
	return func(yield func(*enrollment.Refusal) bool) {
		for r := range rules {
			rule := &rules[r]
			if rule.when&when == 0 || j.waives(rule.waivedBy) {
				continue
			}
			for i := range j.parts {
				j.part = &j.parts[i]
				if refusal := rule.check(j); refusal != nil && j.stands(refusal, rule.waivedBy) && !yield(refusal) {
					return
				}
			}
		}
	}
}

func (j *judge) stands(refusal *enrollment.Refusal, waivedBy enrollment.Waiver) bool {
	passing := refusal.Code == enrollment.Unavailable || refusal.Code == enrollment.DrawRunning
	return (!passing || !j.checking) && j.permit(waivedBy) == nil
}

func (j *judge) finish() Plan {
	if j.plan.Refusal == nil {
		j.restate()
	}
	if j.plan.Refusal != nil {
		j.plan.Moves, j.plan.After = nil, nil
	}
	return j.plan
}

func find(pairs []Pair, courseID string) (Pair, bool) {
	for i := range pairs {
		if pairs[i].CourseID == courseID {
			return pairs[i], true
		}
	}
	return Pair{}, false
}

// pair is where the student stands in a course after the moves so far. It is zero if nowhere.
func (j *judge) pair(courseID string) Pair {
	pair, moved := find(j.plan.After, courseID)
	if !moved {
		pair, _ = find(j.student.Pairs, courseID)
	}
	return pair
}

// pairs yields all of the student's, after the moves so far.
func (j *judge) pairs(yield func(*Pair) bool) {
	for i := range j.plan.After {
		if !yield(&j.plan.After[i]) {
			return
		}
	}
	for i := range j.student.Pairs {
		if _, moved := find(j.plan.After, j.student.Pairs[i].CourseID); !moved && !yield(&j.student.Pairs[i]) {
			return
		}
	}
}

// others yields the courses that the student would have in the term beside the part's, and the credits chosen in each.
func (j *judge) others(yield func(*Course, float64) bool) {
	for i := range j.parts {
		if p := &j.parts[i]; p != j.part && p.course != nil && !yield(p.course, p.credits) {
			return
		}
	}
	for pair := range j.pairs {
		if pair.Status != enrollment.Confirmed || pair.CourseID == j.id || slices.Contains(j.given, pair.CourseID) {
			continue
		}
		if other := j.active(pair.CourseID); other != nil && other.TermID == j.course.TermID && !yield(other, pair.Credits) {
			return
		}
	}
}

func (j *judge) below(counter Counter, limit int) bool {
	bound := Bound{counter, limit, j.Counters[counter] < limit}
	if !slices.Contains(j.plan.Bounds, bound) {
		j.plan.Bounds = append(j.plan.Bounds, bound)
	}
	return bound.Below
}

// reached is false for a time that is not set.
func (j *judge) reached(t *time.Time) bool {
	if t == nil || !j.Now.Before(*t) {
		return t != nil
	}
	if j.plan.Expires.IsZero() || t.Before(j.plan.Expires) {
		j.plan.Expires = *t
	}
	return false
}
