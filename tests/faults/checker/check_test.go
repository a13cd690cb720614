package checker

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// story writes a history as a sound system would, for a case to spoil. Each course has one seat.
// A and B together reach the credit limit, as Long does alone, and WithA clashes with A.
type story struct {
	History
	now   time.Duration
	stamp Stamp
}

func (s *story) attempt(r *Request, a Attempt) {
	a.Sent, a.Ended, s.now = s.now, s.now+1, s.now+2
	r.Attempts = append(r.Attempts, a)
}

// ask records a request and its answer, and nothing else.
func (s *story) ask(r Request, a Attempt) *Request {
	r.Key = fmt.Sprint("key-", len(s.Requests))
	s.Requests = append(s.Requests, &r)
	s.attempt(&r, a)
	return &r
}

// act journals a request's change, and commits it.
func (s *story) act(r *Request, status string) {
	moves := []Move{{Course: r.Course, Status: status, Replaces: r.Replaces}}
	if status == Confirmed && r.Replaces != "" {
		moves = append(moves, Move{Course: r.Replaces, Status: Cancelled})
	}
	s.commit(Change{Student: r.Student, Moves: moves, KeyDigest: r.digest()})
}

func (s *story) commit(c Change) {
	s.stamp.Seq++
	c.Stamp = s.stamp
	var rows []Row
	for _, m := range c.Moves {
		rows = append(rows, Row{c.Student, m.Course, m.Status, c.Stamp, m.Seat})
	}
	s.Journal, s.Commits = append(s.Journal, c), append(s.Commits, Commit{Rows: rows})
}

func (s *story) accept(r Request, status string) *Request {
	r.Drop, r.Waitlist = status == Cancelled, status == Waitlisted
	asked := s.ask(r, Attempt{Status: http.StatusAccepted, Outcome: status})
	s.act(asked, status)
	return asked
}

func (s *story) do(student, course, status string) *Request {
	return s.accept(Request{Student: student, Course: course}, status)
}

func (s *story) promote(student string) {
	s.commit(Change{Student: student, Moves: []Move{{Course: "A", Status: Confirmed}}, Promotion: true})
}

// queue leaves A's seat free, with bob and then cat waiting for it.
func (s *story) queue() {
	s.do("ann", "A", Confirmed)
	s.do("bob", "A", Waitlisted)
	s.do("cat", "A", Waitlisted)
	s.do("ann", "A", Cancelled)
}

func (s *story) lastCommit() *Commit { return &s.Commits[len(s.Commits)-1] }

func (s *story) broken() (rules []Rule) {
	for _, commit := range s.Commits {
		for _, row := range commit.Rows {
			s.Rows = append(slices.DeleteFunc(s.Rows, func(old Row) bool { return old.Student == row.Student && old.Course == row.Course }), row)
		}
	}
	for _, violation := range Check(&s.History) {
		rules = append(rules, violation.Rule)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// telling is a story, and the rules that it breaks.
type telling struct {
	tell func(*story)
	want []Rule
}

func tellAll(t *testing.T, tellings map[string]telling) {
	t.Helper()
	seats := map[string]int{"A": 1, "B": 1, "Long": 1, "WithA": 1}
	term := Term{ID: "Term", CreditLimit: 6, Credits: map[string]int{"A": 3, "B": 3, "Long": 6, "WithA": 1}, Clashes: [][2]string{{"A", "WithA"}}}
	for name, c := range tellings {
		t.Run(name, func(t *testing.T) {
			s := &story{History: History{Term: term, Capacities: seats, Commits: []Commit{{Capacities: seats}}}, stamp: Stamp{Epoch: 1}}
			c.tell(s)
			assert.ElementsMatch(t, c.want, s.broken())
		})
	}
}

func TestCheck(t *testing.T) {
	var (
		annInA      = Request{Student: "ann", Course: "A"}
		annSwaps    = Request{Student: "ann", Course: "B", Replaces: "A"}
		confirmed   = Attempt{Status: http.StatusAccepted, Outcome: Confirmed}
		repeat      = Attempt{Status: http.StatusConflict, Original: http.StatusAccepted}
		refusal     = Attempt{Status: http.StatusBadRequest}
		unavailable = Attempt{Status: http.StatusServiceUnavailable}
	)
	parked := func(s *story, state string) {
		s.do("ann", "A", Confirmed)
		s.Poisoned, s.Journal[0].Parked, s.lastCommit().Rows = []string{"ann"}, true, nil
		s.DeadLetters = []DeadLetter{{Student: "ann", Stamp: s.stamp, State: state}}
	}
	removal := func(s *story) {
		s.do("ann", "A", Confirmed)
		s.do("ann", "B", Confirmed)
		s.Removed = []string{"ann"}
		s.commit(Change{Student: "ann", Moves: []Move{{Course: "A", Status: Cancelled}, {Course: "B", Status: Cancelled}}})
	}
	tellAll(t, map[string]telling{
		"adds, a repeat, a promotion and a swap": {tell: func(s *story) {
			s.queue()
			s.promote("bob")
			s.attempt(s.accept(Request{Student: "bob", Course: "B", Replaces: "A"}, Confirmed), repeat)
			s.promote("cat")
		}},
		"an unanswered request that acted":  {tell: func(s *story) { s.act(s.ask(annInA, Attempt{}), Confirmed) }},
		"an unanswered request that didn't": {tell: func(s *story) { s.ask(annInA, Attempt{}) }},
		"an unanswered request that acted late": {tell: func(s *story) {
			late := s.ask(annInA, Attempt{})
			s.do("ann", "A", Confirmed)
			s.do("ann", "A", Cancelled)
			s.act(late, Confirmed)
		}},
		"a purged change":                {tell: func(s *story) { parked(s, "PURGED") }},
		"a replay that wrote no row":     {func(s *story) { parked(s, "RESOLVED") }, []Rule{WrongState}},
		"a 202 that is lost":             {func(s *story) { s.ask(annInA, confirmed) }, []Rule{Lost, WrongState}},
		"a 409 that promises a lost one": {func(s *story) { s.attempt(s.ask(annInA, unavailable), repeat) }, []Rule{Lost, WrongState}},
		"a loss that a drop covers up": {func(s *story) {
			s.ask(annInA, confirmed)
			s.do("ann", "A", Cancelled)
		}, []Rule{Lost}},
		"an older change that wins": {func(s *story) {
			s.do("ann", "A", Confirmed)
			s.do("ann", "A", Cancelled)
			s.Commits = append(s.Commits, s.Commits[1])
		}, []Rule{WrongState}},
		"a seat that nobody asked for": {func(s *story) { s.promote("ann") }, []Rule{WrongState}},
		"overbooked for a moment": {func(s *story) {
			s.do("ann", "A", Confirmed)
			s.do("bob", "A", Confirmed)
			s.do("ann", "A", Cancelled)
		}, []Rule{Overbooked}},
		"a capacity cut below the seats held": {func(s *story) {
			s.do("ann", "A", Confirmed)
			s.Commits = append(s.Commits, Commit{Capacities: map[string]int{"A": 0}})
		}, []Rule{Overbooked}},
		"two 202s for a key":    {func(s *story) { s.attempt(s.do("ann", "A", Confirmed), confirmed) }, []Rule{ActedTwice}},
		"two changes for a key": {func(s *story) { s.act(s.do("ann", "A", Confirmed), Confirmed) }, []Rule{ActedTwice}},
		"two changes for a stamp": {func(s *story) {
			s.do("ann", "A", Confirmed)
			s.stamp.Seq--
			s.do("bob", "B", Confirmed)
		}, []Rule{ActedTwice}},
		"a refusal after a 202": {func(s *story) { s.attempt(s.do("ann", "A", Confirmed), refusal) }, []Rule{Misreported}},
		"a retry that denies what happened": {func(s *story) {
			r := s.ask(annInA, unavailable)
			s.act(r, Confirmed)
			s.attempt(r, refusal)
		}, []Rule{Misreported, WrongState}},
		"a 500":         {func(s *story) { s.ask(annInA, Attempt{Status: http.StatusInternalServerError}) }, []Rule{Misreported}},
		"a dead letter": {func(s *story) { s.DeadLetters = []DeadLetter{{Student: "ann"}} }, []Rule{DeadLetters}},
		"a swap that only drops": {func(s *story) {
			s.do("ann", "A", Confirmed)
			s.accept(annSwaps, Confirmed)
			s.lastCommit().Rows = s.lastCommit().Rows[1:]
		}, []Rule{InPart, WrongState}},
		"a swap in two transactions": {func(s *story) {
			s.do("ann", "A", Confirmed)
			s.accept(annSwaps, Confirmed)
			halves := s.lastCommit().Rows
			s.lastCommit().Rows = halves[1:]
			s.Commits = append(s.Commits, Commit{Rows: halves[:1]})
		}, []Rule{InPart}},
		"a removal from every course": {tell: removal},
		"a removal in two transactions": {func(s *story) {
			removal(s)
			halves := s.lastCommit().Rows
			s.lastCommit().Rows = halves[:1]
			s.Commits = append(s.Commits, Commit{Rows: halves[1:]})
		}, []Rule{InPart}},
		"a displaced change that the sweep brings late": {tell: func(s *story) {
			s.act(s.ask(annInA, unavailable), Confirmed)
			s.lastCommit().Rows = nil
			s.do("ann", "A", Cancelled)
			slices.Reverse(s.Journal)
		}},
		"the second in line goes first": {func(s *story) { s.queue(); s.promote("cat") }, []Rule{Overtaken}},
		"a newcomer goes first":         {func(s *story) { s.queue(); s.do("dan", "A", Confirmed) }, []Rule{Overtaken}},
		"the first in line may have left, unanswered": {tell: func(s *story) {
			s.queue()
			s.stamp.Seq++
			s.promote("cat")
		}},
		"a rebuild forgets the order": {func(s *story) {
			s.queue()
			s.stamp.Seq++
			s.do("dan", "B", Confirmed)
			s.stamp = Stamp{Epoch: 2}
			s.promote("cat")
		}, []Rule{Overtaken}},
		"a free seat while students wait": {func(s *story) { s.queue() }, []Rule{Stranded}},
		"a removed student keeps a seat": {func(s *story) {
			s.do("ann", "A", Confirmed)
			s.Removed = []string{"ann"}
		}, []Rule{Stranded}},
	})
}
