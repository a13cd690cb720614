package checker

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheCheckerSeesBrokenSetsAndPools(t *testing.T) {
	seat := func(s *story, student, status string, courses ...string) {
		c := Change{Student: student}
		for _, course := range courses {
			c.Moves = append(c.Moves, Move{Course: course, Status: status})
		}
		s.commit(c)
	}
	for name, tc := range map[string]struct {
		tell func(*story)
		want []Rule
	}{
		"sound":           {func(s *story) { seat(s, "ann", Confirmed, "L", "B1", "X"); seat(s, "bob", Waitlisted, "Y") }, nil},
		"no lab":          {func(s *story) { seat(s, "ann", Confirmed, "L") }, []Rule{HalfSet}},
		"the lab is late": {func(s *story) { seat(s, "ann", Confirmed, "L"); seat(s, "ann", Confirmed, "B1") }, []Rule{HalfSet}},
		"two labs":        {func(s *story) { seat(s, "ann", Confirmed, "L", "B1", "B2") }, []Rule{HalfSet}},
		"two in the pool": {func(s *story) { seat(s, "ann", Confirmed, "X"); seat(s, "bob", Confirmed, "Y") }, []Rule{PoolOverbooked}},
		"one in both":     {func(s *story) { seat(s, "ann", Confirmed, "X", "Y") }, nil},
		"a set has room":  {func(s *story) { seat(s, "ann", Waitlisted, "L", "B1") }, []Rule{Stranded}},
		"a pool has room": {func(s *story) { seat(s, "ann", Waitlisted, "X") }, []Rule{Stranded}},
		"a row is lost":   {func(s *story) { seat(s, "ann", Confirmed, "X"); s.lastCommit().Rows = nil }, []Rule{WrongState}},
	} {
		s := &story{stamp: Stamp{Epoch: 1}}
		s.Sections = Sections{Lectures: []string{"L"}, Labs: []string{"B1", "B2"}, CrossListed: []string{"X", "Y"}, Pool: "P"}
		s.Capacities, s.Pooled = map[string]int{"L": 1, "B1": 1, "B2": 1, "X": 1, "Y": 1, "P": 1}, map[string]bool{"X": true, "Y": true}
		s.Commits = []Commit{{Capacities: s.Capacities, Pooled: s.Pooled}}
		tc.tell(s)
		assert.Equal(t, tc.want, s.broken(), name)
	}
}
