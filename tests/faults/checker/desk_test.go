package checker

import "testing"

func TestTheCheckerSeesAChangeThatIsNotAsAsked(t *testing.T) {
	// enroll has staff give ann 3 credits in A, and lets a case spoil the change before it is stored.
	enroll := func(over bool, spoil func(*Change)) func(*story) {
		return func(s *story) {
			s.Desk = []string{"A", "B"}
			r := s.ask(Request{Student: "ann", Staff: "dean", Course: "A", Credits: 3, OverCapacity: over}, Attempt{})
			c := Change{Student: "ann", Actor: "dean", KeyDigest: r.digest(), Moves: []Move{{Course: "A", Status: Confirmed, Seat: Seat{Credits: 3}}}}
			spoil(&c)
			s.commit(c)
		}
	}
	sound := func(*Change) {}
	markedBy := func(id string) func(*Change) { return func(c *Change) { c.Moves[0].OverCapacityBy = id } }
	tellAll(t, map[string]telling{
		"as asked":                      {tell: enroll(false, sound)},
		"beyond the capacity, as asked": {tell: enroll(true, markedBy("dean"))},
		"beyond the capacity, unasked":  {enroll(false, markedBy("dean")), []Rule{WrongMark}},
		"another's mark":                {enroll(true, markedBy("ann")), []Rule{WrongMark}},
		"other credits":                 {enroll(false, func(c *Change) { c.Moves[0].Credits = 2 }), []Rule{NotAsAsked}},
		"another's name":                {enroll(false, func(c *Change) { c.Actor = "ann" }), []Rule{NotAsAsked}},
		"a swap that keeps the old course": {func(s *story) {
			enroll(false, sound)(s)
			s.Requests[0].Replaces = "B"
		}, []Rule{NotAsAsked}},
		"a row that misses the credits": {func(s *story) {
			enroll(false, sound)(s)
			s.lastCommit().Rows[0].Credits = 0
		}, []Rule{WrongState}},
	})
}

func TestTheCheckerSeesAJobThatIsNotDoneOnce(t *testing.T) {
	seats := func(students ...string) func(*story) {
		return func(s *story) {
			s.Jobs = []Job{{Name: "an import", Want: map[string]map[string]string{"A": {"ann": Confirmed}}}}
			for _, student := range students {
				s.commit(Change{Student: student, Moves: []Move{{Course: "A", Status: Confirmed}}})
			}
		}
	}
	tellAll(t, map[string]telling{
		"once":            {tell: seats("ann")},
		"never":           {seats(), []Rule{JobUndone}},
		"another student": {seats("bob"), []Rule{JobUndone}},
		"twice":           {seats("ann", "ann"), []Rule{ActedTwice}},
	})
}
