package checker

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
)

// Rule names what was broken.
type Rule string

// The rules.
const (
	Overbooked     Rule = "a course was over capacity"
	Lost           Rule = "a 202 was not kept"
	WrongState     Rule = "a student's courses do not follow from their answers"
	ActedTwice     Rule = "a key acted twice"
	Misreported    Rule = "an answer was untrue"
	DeadLetters    Rule = "a sound change became a dead letter"
	InPart         Rule = "a change took effect in part"
	Overtaken      Rule = "a waiting student was overtaken"
	OverLimit      Rule = "a student went over their credit limit"
	Clash          Rule = "a student got two courses that clash"
	Barred         Rule = "a student got past a hold, a removal or a closing"
	PoolOverbooked Rule = "a pool was over capacity"
	HalfSet        Rule = "a student had part of a linked set"
	WrongReserve   Rule = "a reserve was taken without its tag, or beyond its seats"
	ReserveRobbed  Rule = "a reserved seat went to another student before its end"
	WrongMark      Rule = "a seat beyond the capacity does not name who permitted it"
	ItemLost       Rule = "an item that was given did not take effect"
	ItemUngiven    Rule = "an item took effect that was not given"
	RetryDiffers   Rule = "a retry learned other outcomes"
	NotAsDrawn     Rule = "a student's rows are not their stored entry"
	WrongEvents    Rule = "a draw's events are not one for each seat and student"
	StillMarked    Rule = "a draw left its term marked"
	GivenTwice     Rule = "a seat was offered or given to two students"
	Unoffered      Rule = "a waiting student was enrolled without an offer"
	AcceptedLate   Rule = "an offer was accepted after its deadline"
	WrongExpiry    Rule = "an expiry ended something other than an offer that had run out"
	NotAsAsked     Rule = "a change is not the one that was asked for"
	WrongDrop      Rule = "a conditional drop ended another status"
	JobUndone      Rule = "a workflow left other rows than it should"
	Stranded       Rule = "a seat is stranded"
)

// Violation is a broken rule, with the evidence.
type Violation struct {
	Rule   Rule
	Detail string
}

func (v Violation) String() string { return string(v.Rule) + ": " + v.Detail }

type verdict []Violation

func (v *verdict) add(rule Rule, format string, args ...any) {
	*v = append(*v, Violation{rule, fmt.Sprintf(format, args...)})
}

// Check returns every violation in a history.
func Check(h *History) []Violation {
	v := verdict(Unfinished(h))
	v.checkAnswers(h)
	v.checkKeys(h)
	v.checkCommits(h)
	v.checkRules(h)
	v.checkStudents(h)
	v.checkSections(h)
	v.checkReserves(h)
	v.checkCarts(h)
	v.checkOffers(h)
	v.checkDesk(h)
	v.checkJobs(h)
	for _, letter := range h.DeadLetters {
		if !slices.Contains(h.Poisoned, letter.Student) {
			v.add(DeadLetters, "%+v", letter)
		}
	}
	return v
}

// Unfinished returns the violations that time may still mend.
func Unfinished(h *History) []Violation {
	var v verdict
	held := h.Held()
	for _, row := range h.Rows {
		switch {
		case row.Status != Cancelled && slices.Contains(h.Removed, row.Student):
			v.add(Stranded, "a removed student still has %+v", row)
		case row.Status == Offered:
			v.add(Stranded, "an offer has yet to end: %+v", row)
		case h.Reserves.has(row.Course):
			if row.Status == Waitlisted && h.hasSeatFor(row) {
				v.add(Stranded, "%s waits for %s, which has a seat that is not kept for others", row.Student, row.Course)
			}
		case h.Sections.has(row.Course):
			if row.Status == Waitlisted && h.couldBeSeated(row) {
				v.add(Stranded, "%s waits for %s, and every course of their set has a seat", row.Student, row.Course)
			}
		case row.Status == Waitlisted && held[row.Course] < h.Capacities[row.Course] && h.eligible(row):
			v.add(Stranded, "%s is eligible and waits for %s, which has a free seat", row.Student, row.Course)
		}
	}
	return v
}

// Held counts each course's confirmed rows.
func (h *History) Held() map[string]int {
	held := map[string]int{}
	for _, row := range h.Rows {
		if row.Status == Confirmed {
			held[row.Course]++
		}
	}
	return held
}

// checkAnswers needs nothing but what clients saw.
func (v *verdict) checkAnswers(h *History) {
	for _, r := range h.Requests {
		fresh := 0
		for _, a := range r.Attempts {
			if a.Status == http.StatusAccepted {
				fresh++
			}
			shutOut := a.Status == http.StatusUnauthorized && slices.Contains(h.Removed, r.Student)
			if !a.Accepted() && !a.Undecided() && !a.refused() && !shutOut {
				v.add(Misreported, "status %d for %v", a.Status, r)
			}
		}
		if fresh > 1 {
			v.add(ActedTwice, "%d answers of 202 for %v", fresh, r)
		}
		if first, accepted := r.acceptance(); accepted && r.refusedAfter(first) {
			v.add(Misreported, "accepted and then refused: %v", r)
		}
	}
}

// checkKeys matches requests with the journal, and so sees even a loss that a later request covers up.
func (v *verdict) checkKeys(h *History) {
	acted := map[string]Change{}
	for _, change := range h.Journal {
		if first, again := acted[change.KeyDigest]; again && first.Stamp != change.Stamp {
			v.add(ActedTwice, "%+v and %+v", first, change)
		} else if change.KeyDigest != "" {
			acted[change.KeyDigest] = change
		}
	}
	for _, r := range h.Requests {
		change, journaled := acted[r.digest()]
		_, accepted := r.acceptance()
		switch {
		case accepted && !journaled:
			v.add(Lost, "Postgres never got %v", r)
		case journaled && !accepted && !r.open():
			v.add(Misreported, "refused, yet it acted: %v", r)
		case journaled && r.outcome() != "" && r.outcome() != change.Moves[0].Status:
			v.add(Misreported, "it became %s: %v", change.Moves[0].Status, r)
		}
	}
}

type pair struct{ student, course string }

// checkCommits looks at the state after every transaction.
func (v *verdict) checkCommits(h *History) {
	changes := map[Stamp]Change{}
	for _, c := range h.Journal {
		changes[c.Stamp] = c
	}
	rows, held, capacities := map[pair]Row{}, map[string]int{}, map[string]int{}
	for n, commit := range h.Commits {
		maps.Copy(capacities, commit.Capacities)
		for _, row := range commit.Rows {
			p := pair{row.Student, row.Course}
			if rows[p].guarded() {
				held[row.Course]--
			}
			if rows[p] = row; row.guarded() {
				held[row.Course]++
			}
		}
		for course, seats := range held {
			if seats > capacities[course] {
				v.add(Overbooked, "%s has %d of %d after commit %d", course, seats, capacities[course], n)
			}
		}
		for _, row := range commit.Rows {
			c := changes[row.Stamp]
			behind := func(m Move) bool { return rows[pair{c.Student, m.Course}].compare(c.Stamp) < 0 }
			if c.Student == row.Student && slices.ContainsFunc(c.Moves, behind) && !h.purged(c) {
				v.add(InPart, "commit %d has %+v without the rest of %+v", n, row, c)
			}
		}
	}
}

// purged reports whether staff gave up on a parked change, by purging it or a later one of its student.
func (h *History) purged(c Change) bool {
	return c.Parked && slices.ContainsFunc(h.DeadLetters, func(d DeadLetter) bool {
		return d.State == "PURGED" && d.Student == c.Student && d.compare(c.Stamp) >= 0
	})
}
