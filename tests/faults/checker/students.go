package checker

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/anishathalye/porcupine"
)

// maxCourses lets a student's state be an array, and so a map's key.
const maxCourses = 8

type place struct {
	seated, waiting bool
	// replaces is the course to give up at promotion. Courses count from 1.
	replaces uint8
}

type places [maxCourses + 1]place

// possible is every state that a student may be in.
type possible map[places]bool

// step is a request as the model takes it.
type step struct {
	course, replaces      uint8
	drop, maySit, mayWait bool
	// optional is a request that may not have acted, and purged one of which either half may be void.
	optional, purged bool
}

// studentModel asks only that the final rows follow from the answers, in some order that fits their
// times. It sets a request no preconditions: the ledger may have judged it by a change that was never
// answered, and that a rebuild then dropped.
var studentModel = porcupine.Model{
	Init:  func() any { return possible{{}: true} },
	Equal: func(a, b any) bool { return maps.Equal(a.(possible), b.(possible)) },
	Step: func(state, input, _ any) (bool, any) {
		before, after := state.(possible).withPromotions(), possible{}
		for p := range before {
			switch input := input.(type) {
			case step:
				input.apply(p, after)
			case places:
				if p.asRows() == input {
					after[p] = true
				}
			}
		}
		return len(after) > 0, after
	},
}

func (s step) apply(p places, into possible) {
	if s.optional || s.purged {
		into[p] = true
	}
	if s.drop {
		into[p.with(s.course, place{})] = true
	}
	if s.mayWait {
		into[p.with(s.course, place{waiting: true, replaces: s.replaces})] = true
	}
	if s.maySit {
		seated := p.with(s.course, place{seated: true})
		into[seated.with(s.replaces, place{})] = true
		if s.purged {
			into[seated], into[p.with(s.replaces, place{})] = true, true
		}
	}
}

func (p places) with(course uint8, to place) places {
	p[course] = to
	return p
}

func (p places) asRows() places {
	for course := range p {
		p[course].replaces = 0
	}
	return p
}

// withPromotions adds what any number of promotions lead to. One keeps the old course if the ledger
// thought that it was already dropped.
func (states possible) withPromotions() possible {
	all := possible{}
	var visit func(places)
	visit = func(p places) {
		if all[p] {
			return
		}
		all[p] = true
		for course, at := range p {
			if at.waiting {
				promoted := p.with(uint8(course), place{seated: true})
				visit(promoted)
				visit(promoted.with(at.replaces, place{}))
			}
		}
	}
	for p := range states {
		visit(p)
	}
	return all
}

const endOfRun = math.MaxInt64 - 2

// checkStudents goes by students, not pairs, since a swap ties two pairs together.
func (v *verdict) checkStudents(h *History) {
	number, purged := map[string]uint8{}, map[string]bool{}
	for i, course := range slices.DeleteFunc(slices.Sorted(maps.Keys(h.Capacities)), h.apart) {
		number[course] = uint8(i + 1)
	}
	for _, change := range h.Journal {
		purged[change.KeyDigest] = purged[change.KeyDigest] || h.purged(change)
	}
	final, operations := map[string]places{}, map[string][]porcupine.Operation{}
	for _, r := range h.Requests {
		if h.apart(r.Course) {
			continue
		}
		s := step{course: number[r.Course], replaces: number[r.Replaces], purged: purged[r.digest()]}
		operations[r.Student] = append(operations[r.Student], r.operations(s)...)
		final[r.Student] = places{}
	}
	for _, row := range h.Rows {
		if h.apart(row.Course) {
			continue
		}
		final[row.Student] = final[row.Student].with(number[row.Course], place{seated: row.Status == Confirmed, waiting: row.Status == Waitlisted})
	}
	// The search can take very long only to prove a history wrong, and one such student is enough.
	for _, student := range slices.Sorted(maps.Keys(final)) {
		if slices.Contains(h.Removed, student) {
			continue
		}
		read := porcupine.Operation{Input: final[student], Call: endOfRun + 1, Return: endOfRun + 2}
		if result := porcupine.CheckOperationsTimeout(studentModel, append(operations[student], read), 30*time.Second); result != porcupine.Ok {
			rows := slices.DeleteFunc(slices.Clone(h.Rows), func(row Row) bool { return row.Student != student })
			v.add(WrongState, "%s ends with %+v (the search says %s)", student, rows, result)
			return
		}
	}
}

func (r *Request) operations(s step) (operations []porcupine.Operation) {
	began := int64(r.began())
	s.drop, s.maySit, s.mayWait = r.Drop, !r.Drop, r.Waitlist
	first, accepted := r.acceptance()
	// Joining a waitlist can be lost with its key, while the promotion that it led to is kept.
	if (!accepted && r.open()) || (r.Waitlist && slices.ContainsFunc(r.Attempts, Attempt.Undecided)) {
		maybe := s
		maybe.optional = true
		operations = append(operations, porcupine.Operation{Input: maybe, Call: began, Return: endOfRun})
	}
	if accepted {
		s.maySit, s.mayWait = s.maySit && r.outcome() != Waitlisted, s.mayWait && r.outcome() != Confirmed
		operations = append(operations, porcupine.Operation{Input: s, Call: began, Return: int64(first.Ended)})
	}
	return operations
}
