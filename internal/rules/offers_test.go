package rules_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func offered(courseID string, until *time.Time, row enrollment.Row) func(*scene) {
	return func(s *scene) {
		row.Status, row.OfferExpiresAt = enrollment.Offered, until
		s.student.Pairs = append(s.student.Pairs, rules.PairOf(courseID, s.poolOf(courseID), row))
		s.counters[rules.Seats.Of(courseID)], s.counters[rules.Waiting.Of(courseID)] = 2, 1
	}
}

func statuses(t *testing.T, plan rules.Plan) map[string]enrollment.Status {
	t.Helper()
	require.Nil(t, plan.Refusal)
	found := map[string]enrollment.Status{}
	for _, move := range plan.Moves {
		require.NoError(t, move.Check())
		found[move.CourseID] = move.Status
	}
	return found
}

func TestHowLongASeatIsOffered(t *testing.T) {
	for name, c := range map[string]struct {
		term, course *float64
		closesAt     *time.Time
		want         *time.Time
	}{
		"not at all":           {},
		"the term's hours":     {term: new(1.0), want: future},
		"the course's":         {term: new(24.0), course: new(0.5), want: new(now.Add(30 * time.Minute))},
		"a course may opt out": {term: new(24.0), course: new(0.0)},
		"until the close":      {term: new(24.0), closesAt: future, want: future},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(has("A", enrollment.Waitlisted), owed)
			s.term.OfferHours, s.term.ClosesAt, s.courses["A"].OfferHours = c.term, c.closesAt, c.course
			plan := s.world().Promote(&s.student, "A")
			assert.Equal(t, c.want != nil, statuses(t, plan)["A"] == enrollment.Offered)
			assert.Equal(t, c.want, plan.Moves[0].OfferExpiresAt)
			assert.Equal(t, []rules.Counter{rules.Seats.Of("A")}, plan.After[0].Counted())
		})
	}
}

func TestAnOfferedSwapGivesNothingUpUntilItIsAccepted(t *testing.T) {
	s := newScene(hasB, owed)
	s.offer("C")
	s.courses["C"].OfferHours = new(1.0)
	s.student.Pairs = append(s.student.Pairs,
		rules.Pair{CourseID: "A", Status: enrollment.Waitlisted, Replaces: "B", With: []string{"C"}},
		rules.Pair{CourseID: "C", Status: enrollment.Waitlisted, Replaces: "B", With: []string{"A"}})
	offer := s.world().Promote(&s.student, "A")
	assert.Equal(t, map[string]enrollment.Status{"A": enrollment.Offered, "C": enrollment.Offered}, statuses(t, offer))

	s.student.Pairs = append(s.student.Pairs[:1], offer.After...)
	s.counters[rules.Seats.Of("A")], s.counters[rules.Seats.Of("C")] = 2, 2
	assert.Equal(t, map[string]enrollment.Status{"A": enrollment.Confirmed, "C": enrollment.Confirmed, "B": enrollment.Cancelled},
		statuses(t, s.decide(rules.Item{CourseID: "C"})))
	assert.Equal(t, map[string]enrollment.Status{"A": enrollment.Cancelled, "C": enrollment.Cancelled},
		statuses(t, s.decide(rules.Item{CourseID: "C", Drop: true})))
}

func TestAnsweringAnOffer(t *testing.T) {
	open, over := offered("A", future, enrollment.Row{}), offered("A", &now, enrollment.Row{})
	expires := func(s *scene) {
		s.item = rules.Item{CourseID: "A", Drop: true, IfStatus: enrollment.Offered, Expire: true}
	}
	waitsWithB := func(s *scene) { s.item.With, s.item.Waitlist, s.counters[rules.Seats.Of("B")] = []string{"B"}, true, 2 }
	for name, c := range map[string]struct {
		scene *scene
		want  enrollment.Code
	}{
		"accept, though others wait":     {newScene(open), ""},
		"accept at the deadline":         {newScene(over), enrollment.OfferExpired},
		"accept under today's rules":     {newScene(open, held), enrollment.OnHold},
		"accept before the opening":      {newScene(open, func(s *scene) { s.term.OpensAt = future }), ""},
		"expire in a removed course":     {newScene(open, closed, expires, func(s *scene) { s.courses["A"].Active = false }), ""},
		"accept into a clash":            {newScene(open, hasB, clashing), enrollment.TimeConflict},
		"wait for it again":              {newScene(open, waitsWithB), enrollment.AlreadyWaitlisted},
		"decline past the drop deadline": {newScene(open, late, drops), ""},
		"leave a list that was left":     {newScene(open, dropsIf(enrollment.Waitlisted)), enrollment.StatusChanged},
		"expire":                         {newScene(over, expires), ""},
		"expire early":                   {newScene(open, expires), enrollment.StatusChanged},
		"expire at an earlier close":     {newScene(open, closed, expires), ""},
		"expire what was accepted":       {newScene(has("A", enrollment.Confirmed), expires), enrollment.StatusChanged},
	} {
		t.Run(name, func(t *testing.T) {
			var got enrollment.Code
			if refusal := c.scene.decide().Refusal; refusal != nil {
				got = refusal.Code
			}
			assert.Equal(t, c.want, got)
		})
	}
	assert.Equal(t, *future, newScene(open).decide().Expires, "an acceptance must not commit after the deadline")
}
