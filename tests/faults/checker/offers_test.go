package checker

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheCheckerSeesBrokenOffers(t *testing.T) {
	const lasts = 100
	offer := func(s *story, student string) {
		s.commit(Change{Student: student, Moves: []Move{{Course: "A", Status: Offered, Deadline: s.now + lasts}}, Promotion: true})
	}
	expire := func(s *story, student string) {
		s.commit(Change{Student: student, Moves: []Move{{Course: "A", Status: Cancelled}}, Expiry: true})
	}
	pass := func(s *story) { s.now += lasts }
	take := func(s *story, student string) { s.do(student, "A", Confirmed) }
	for name, tc := range map[string]telling{
		"accepted": {func(s *story) { offer(s, "bob"); take(s, "bob") }, nil},
		"declined": {func(s *story) { offer(s, "bob"); s.do("bob", "A", Cancelled); offer(s, "cat"); take(s, "cat") }, nil},
		"expired":  {func(s *story) { offer(s, "bob"); pass(s); expire(s, "bob"); offer(s, "cat"); take(s, "cat") }, nil},

		"never ended":       {func(s *story) { offer(s, "bob") }, []Rule{Stranded}},
		"out of turn":       {func(s *story) { offer(s, "cat"); take(s, "cat") }, []Rule{Overtaken}},
		"simply given":      {func(s *story) { s.promote("bob"); s.do("dan", "A", Waitlisted) }, []Rule{Unoffered}},
		"accepted too late": {func(s *story) { offer(s, "bob"); pass(s); take(s, "bob") }, []Rule{AcceptedLate}},
		"expired too soon":  {func(s *story) { offer(s, "bob"); expire(s, "bob"); offer(s, "cat"); take(s, "cat") }, []Rule{WrongExpiry}},
		"expired once accepted": {func(s *story) {
			offer(s, "bob")
			take(s, "bob")
			pass(s)
			expire(s, "bob")
			offer(s, "cat")
			take(s, "cat")
		}, []Rule{WrongExpiry}},
		"offered to two": {func(s *story) {
			offer(s, "bob")
			offer(s, "cat")
			take(s, "bob")
			s.do("cat", "A", Cancelled)
		}, []Rule{Overbooked, GivenTwice}},
		"an acceptance is not stored": {func(s *story) {
			offer(s, "bob")
			take(s, "bob")
			s.lastCommit().Rows = nil
		}, []Rule{WrongState, Stranded}},
		"the seat is taken back after a lost expiry": {func(s *story) { offer(s, "bob"); pass(s); s.stamp.Seq++; take(s, "bob") }, nil},
	} {
		s := &story{stamp: Stamp{Epoch: 1}}
		s.Offers, s.Capacities = Offers{Courses: []string{"A"}, Until: time.Hour}, map[string]int{"A": 1}
		s.Commits = []Commit{{Capacities: s.Capacities}}
		s.queue()
		tc.tell(s)
		assert.ElementsMatch(t, tc.want, s.broken(), name)
	}
}
