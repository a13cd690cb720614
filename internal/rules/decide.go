package rules

import (
	"slices"
	"time"

	"registrar/internal/enrollment"
)

// Request asks for all of its items, or none.
type Request struct {
	// Items are judged in order, and each sees the ones before it.
	Items   []Item
	Waivers []enrollment.Waiver
	// IfRemoved is for the drops that follow a user's removal, which stop if the user is restored.
	IfRemoved bool
}

// Item adds or drops one course.
type Item struct {
	CourseID string
	Drop     bool
	// Waitlist joins the list if the course is full.
	Waitlist bool
	// Replaces is a course to give up for this one.
	Replaces string
	// IfStatus, if set, is the status that a drop expects to end.
	IfStatus enrollment.Status
}

// Plan is a decision: moves, or a refusal. Either is right only while the catalog and the student are as they
// were read, every bound holds, and it has not expired.
type Plan struct {
	Refusal *enrollment.Refusal
	Moves   []enrollment.Move
	// After has the pair that each move leaves behind.
	After  []Pair
	Bounds []Bound
	// Expires is zero if time changes nothing.
	Expires time.Time
}

// Bound says on which side of a limit a plan took a counter to be.
type Bound struct {
	Counter Counter
	Limit   int
	Below   bool
}

var errTooManyMoves = enrollment.Refuse(enrollment.InvalidRequest, "A request may move at most %d courses, and each once", enrollment.MaxMoves)

// Decide judges a student's request.
func (w *World) Decide(student *Student, request *Request) Plan {
	j := &judge{World: w, student: student, request: request}
	for _, item := range request.Items {
		j.turnTo(item)
		switch {
		case item.Drop:
			j.decide(dropping, enrollment.Cancelled)
		case j.course == nil || j.holdsSeat() || j.seatFree():
			j.decide(taking, enrollment.Confirmed)
		default:
			j.decide(joining, enrollment.Waitlisted)
		}
		if j.plan.Refusal != nil {
			j.plan.Moves, j.plan.After = nil, nil
			break
		}
	}
	return j.plan
}

// Owed reports whether a course has a free seat and a waiting student who has not been looked at. The plan
// has no moves: it says what the answer relies on.
func (w *World) Owed(courseID string) (bool, Plan) {
	j := &judge{World: w, student: &Student{}}
	j.turnTo(Item{CourseID: courseID})
	owed := j.course != nil && j.seatFree() && j.wanted()
	return owed, j.plan
}

// Promote judges the next waiting student of a course that is owed. A refusal passes them over.
func (w *World) Promote(student *Student, courseID string) Plan {
	_, plan := w.Owed(courseID)
	j := &judge{World: w, student: student, request: &Request{}, plan: plan}
	item := Item{CourseID: courseID}
	if old := j.pair(courseID).Replaces; j.pair(old).Status == enrollment.Confirmed {
		item.Replaces = old
	}
	j.turnTo(item)
	j.decide(promoting, enrollment.Confirmed)
	return j.plan
}

// judge makes one plan. Rules ask it about time and counters, so that it can note what they relied on.
type judge struct {
	*World
	student *Student
	request *Request
	plan    Plan

	item Item
	// course is nil if the item's is unknown or removed.
	course   *Course
	term     enrollment.Term
	standing enrollment.Standing
	own      Pair
}

func (j *judge) turnTo(item Item) {
	j.item, j.course, j.own = item, j.active(item.CourseID), j.pair(item.CourseID)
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

func (j *judge) decide(when occasion, status enrollment.Status) {
	for _, rule := range rules {
		if rule.when&when == 0 || slices.Contains(j.request.Waivers, rule.waivedBy) {
			continue
		}
		if j.plan.Refusal = rule.check(j); j.plan.Refusal != nil {
			return
		}
	}
	j.move(enrollment.Move{CourseID: j.item.CourseID, Status: status, Replaces: j.item.Replaces})
	if status == enrollment.Confirmed && j.item.Replaces != "" {
		j.move(enrollment.Move{CourseID: j.item.Replaces, Status: enrollment.Cancelled})
	}
}

func (j *judge) move(m enrollment.Move) {
	if _, moved := find(j.plan.After, m.CourseID); moved || len(j.plan.Moves) == enrollment.MaxMoves {
		j.plan.Refusal = errTooManyMoves
		return
	}
	after := Pair{CourseID: m.CourseID, Status: m.Status, Holds: j.pair(m.CourseID).Holds}
	if m.Status == enrollment.Waitlisted {
		after.Replaces = m.Replaces
	} else if m.Status == enrollment.Confirmed && len(after.Holds) == 0 {
		after.Holds = []Counter{j.course.Seats}
	}
	j.plan.Moves, j.plan.After = append(j.plan.Moves, m), append(j.plan.After, after)
}

func (j *judge) active(courseID string) *Course {
	if course := j.Courses[courseID]; course != nil && course.Active {
		return course
	}
	return nil
}

func find(pairs []Pair, courseID string) (Pair, bool) {
	for _, pair := range pairs {
		if pair.CourseID == courseID {
			return pair, true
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

// others yields the courses that the student would have in the term beside the item's.
func (j *judge) others(yield func(*Course) bool) {
	if j.course.TermID == "" {
		return
	}
	for i, pairs := range [][]Pair{j.plan.After, j.student.Pairs} {
		for _, pair := range pairs {
			if _, moved := find(j.plan.After, pair.CourseID); (i == 1 && moved) || pair.Status != enrollment.Confirmed || pair.CourseID == j.item.Replaces {
				continue
			}
			if other := j.active(pair.CourseID); other != nil && other.TermID == j.course.TermID && !yield(other) {
				return
			}
		}
	}
}

func (j *judge) holdsSeat() bool { return len(j.own.Holds) > 0 }
func (j *judge) seatFree() bool  { return j.below(j.course.Seats, j.course.Capacity) }

// wanted reports whether fill has someone to look at for the course's next seat.
func (j *judge) wanted() bool { return notClosed(j) == nil && !j.below(j.course.Unseen, 1) }

func (j *judge) below(counter Counter, limit int) bool {
	below := j.Counters[counter] < limit
	j.plan.Bounds = append(j.plan.Bounds, Bound{counter, limit, below})
	return below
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
