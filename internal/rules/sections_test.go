package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// sections adds the lectures L1 and L2 and the labs B1 and B2 of one code, each spelled its own way, and X and Y,
// which share the two seats of pool P. V is for one to six credits.
func sections(s *scene) {
	for id, code := range map[string]string{"L1": "CS 2150", "L2": "cs-2150", "B1": "CS2150", "B2": "cs 2150"} {
		s.offer(id)
		c := s.courses[id]
		if c.Code, c.Component, c.Needs = code, "LEC", []string{"LAB"}; id[0] == 'B' {
			c.Component, c.Needs, c.Credits = "LAB", []string{"LEC"}, 0
		}
	}
	for _, id := range []string{"X", "Y", "V"} {
		s.offer(id)
	}
	s.courses["X"].PoolID, s.courses["Y"].PoolID = "P", "P"
	s.courses["V"].Credits, s.courses["V"].CreditsMax = 1, 6
	s.pools = map[string]enrollment.Pool{"P": {ID: "P", Capacity: 2}}
}

func holds(courseIDs ...string) func(*scene) {
	return func(s *scene) {
		for _, id := range courseIDs {
			has(id, enrollment.Confirmed)(s)
		}
	}
}

func leaves(courseIDs ...string) func(*scene) {
	return func(s *scene) {
		for _, id := range courseIDs {
			s.student.Pairs = append(s.student.Pairs, rules.Pair{CourseID: id, Status: enrollment.Cancelled, Holds: rules.HoldsOf(id, s.poolOf(id), "")})
		}
	}
}

func waits(replaces string, courseIDs ...string) func(*scene) {
	return func(s *scene) {
		for i, id := range courseIDs {
			with := append(append([]string{}, courseIDs[:i]...), courseIDs[i+1:]...)
			s.student.Pairs = append(s.student.Pairs, rules.Pair{CourseID: id, Status: enrollment.Waitlisted, Replaces: replaces, With: with})
		}
	}
}

func count(kind rules.Counter, id string, n int) func(*scene) {
	return func(s *scene) { s.counters[kind.Of(id)] = n }
}

func each(edit func(*enrollment.Course), courseIDs ...string) func(*scene) {
	return func(s *scene) {
		for _, id := range courseIDs {
			edit(s.courses[id])
		}
	}
}

func chose(credits float64) func(*scene) {
	return func(s *scene) { holds("V")(s); s.student.Pairs[len(s.student.Pairs)-1].Credits = credits }
}

// brief writes a plan as +seat, ?wait and -drop, with what it only restates in brackets.
func brief(plan rules.Plan) string {
	if plan.Refusal != nil {
		return string(plan.Refusal.Code)
	}
	var moves []string
	for _, m := range plan.Moves {
		text := map[enrollment.Status]string{enrollment.Confirmed: "+", enrollment.Waitlisted: "?", enrollment.Cancelled: "-"}[m.Status] + m.CourseID
		if m.Credits != 0 {
			text += fmt.Sprint("=", m.Credits)
		}
		if m.Repeats() {
			text = "(" + text + ")"
		}
		moves = append(moves, text)
	}
	return strings.Join(moves, " ")
}

var (
	grouped = func(s *scene) {
		each(func(c *enrollment.Course) { c.Group = c.ID[1:] }, "L1", "L2", "B1", "B2")(s)
	}
	labsNeedNothing = each(func(c *enrollment.Course) { c.Needs = nil }, "B1", "B2")
	unlinked        = each(func(c *enrollment.Course) { c.Needs = nil }, "L1", "L2", "B1", "B2")
	repeatable      = func(c *enrollment.Course) { c.Repeatable = true }
	onMonday        = func(c *enrollment.Course) {
		c.Meetings = []enrollment.Meeting{{Days: []string{"MON"}, Start: "09:00", End: "09:50"}}
	}
	poolFull = count(rules.PoolSeats, "P", 2)
	labFull  = count(rules.Seats, "B1", 2)
)

func TestSectionRules(t *testing.T) {
	type item = rules.Item
	lab1, lab2 := []string{"B1"}, []string{"B2"}
	for _, tc := range []struct {
		name  string
		edits edits
		item  item
		want  string
	}{
		{"a lecture alone", nil, item{CourseID: "L1"}, "LINK_REQUIRED"},
		{"a lab alone", nil, item{CourseID: "B1"}, "LINK_REQUIRED"},
		{"both", nil, item{CourseID: "L1", With: lab1}, "+L1 +B1"},
		{"both, lab first", nil, item{CourseID: "B2", With: []string{"L1"}}, "+B2 +L1"},
		{"another offering's course is no lab", nil, item{CourseID: "L1", With: []string{"A"}}, "LINK_REQUIRED"},
		{"another term's", edits{each(func(c *enrollment.Course) { c.TermID = "U" }, "B1")}, item{CourseID: "L1", With: lab1}, "LINK_REQUIRED"},
		{"an unknown lab", nil, item{CourseID: "L1", With: []string{"B9"}}, "COURSE_NOT_FOUND"},
		{"two labs", nil, item{CourseID: "L1", With: []string{"B1", "B2"}}, "SAME_COURSE"},
		{"the wrong group", edits{grouped}, item{CourseID: "L1", With: lab2}, "LINK_REQUIRED"},
		{"the right group", edits{grouped}, item{CourseID: "L2", With: lab2}, "+L2 +B2"},
		{"a full lab", edits{labFull}, item{CourseID: "L1", With: lab1}, "COURSE_FULL"},
		{"an owed lab", edits{count(rules.Unseen, "B1", 1)}, item{CourseID: "L1", With: lab1}, "UNAVAILABLE"},
		{"parts that clash", edits{each(onMonday, "L1", "B1")}, item{CourseID: "L1", With: lab1}, "TIME_CONFLICT"},
		{"a wait for parts that clash", edits{each(onMonday, "L1", "B1"), labFull}, item{CourseID: "L1", With: lab1, Waitlist: true}, "TIME_CONFLICT"},
		{"a lab that clashes with a seat", edits{each(onMonday, "A", "B1"), holds("A")}, item{CourseID: "L1", With: lab1}, "TIME_CONFLICT"},
		{"a lab for a lecture that was linked later", edits{holds("L1")}, item{CourseID: "B1"}, "+B1 (+L1)"},

		{"a second lecture", edits{unlinked, holds("L1")}, item{CourseID: "L2"}, "SAME_COURSE"},
		{"a wait for it", edits{unlinked, holds("L1"), count(rules.Seats, "L2", 2)}, item{CourseID: "L2", Waitlist: true}, "SAME_COURSE"},
		{"only one is repeatable", edits{unlinked, holds("L1"), each(repeatable, "L2")}, item{CourseID: "L2"}, "SAME_COURSE"},
		{"both are", edits{unlinked, holds("L1"), each(repeatable, "L1", "L2")}, item{CourseID: "L2"}, "+L2"},
		{"the first is being left", edits{unlinked, leaves("L1")}, item{CourseID: "L2"}, "+L2 (-L1)"},

		{"a lab swap", edits{holds("L1", "B1")}, item{CourseID: "B2", Replaces: "B1"}, "+B2 -B1 (+L1)"},
		{"one into another group", edits{grouped, holds("L1", "B1")}, item{CourseID: "B2", Replaces: "B1"}, "LINK_REQUIRED"},
		{"the same, where only the lecture needs", edits{grouped, labsNeedNothing, holds("L1", "B1")}, item{CourseID: "B2", Replaces: "B1"}, "LINK_REQUIRED"},
		{"a lecture swap", edits{holds("L1", "B1")}, item{CourseID: "L2", Replaces: "L1"}, "+L2 -L1 (+B1)"},
		{"one that names the kept lab", edits{holds("L1", "B1")}, item{CourseID: "L2", With: lab1, Replaces: "L1"}, "+L2 -L1 (+B1)"},
		{"a swap of both", edits{grouped, holds("L1", "B1")}, item{CourseID: "L2", With: lab2, Replaces: "L1"}, "+L2 +B2 -L1 -B1"},
		{"a swap for something else", edits{holds("L1", "B1")}, item{CourseID: "A", Replaces: "B1"}, "+A -B1 -L1"},
		{"a drop of the lecture", edits{labsNeedNothing, holds("L1", "B1")}, item{CourseID: "L1", Drop: true}, "-L1 -B1"},
		{"a drop of the lab", edits{labsNeedNothing, holds("L1", "B1")}, item{CourseID: "B1", Drop: true}, "-B1 -L1"},
		{"a drop after a swap", edits{holds("L1", "B2"), leaves("B1")}, item{CourseID: "L1", Drop: true}, "-L1 -B2 (-B1)"},
		{
			"a drop of one of two topics",
			edits{grouped, each(repeatable, "L1", "L2", "B1", "B2"), holds("L1", "B1", "L2", "B2")},
			item{CourseID: "L2", Drop: true},
			"-L2 -B2 (+B1) (+L1)",
		},

		{"a wait for a set", edits{labFull}, item{CourseID: "L1", With: lab1, Waitlist: true}, "?L1 ?B1"},
		{"a wait for a better lab", edits{labFull, holds("L1", "B2")}, item{CourseID: "B1", Replaces: "B2", Waitlist: true}, "?B1 (+L1) (+B2)"},
		{"a wait while leaving a part", edits{labFull, leaves("L1")}, item{CourseID: "L1", With: lab1, Waitlist: true}, "UNAVAILABLE"},
		{"leaving the wait", edits{waits("", "L1", "B1")}, item{CourseID: "B1", Drop: true}, "-B1 -L1"},
		{"taking another lab meanwhile", edits{waits("", "L1", "B1")}, item{CourseID: "L1", With: lab2}, "+L1 +B2 -B1"},
		{"a drop ends the wait for a better lab", edits{holds("L1", "B2"), waits("B2", "B1")}, item{CourseID: "L1", Drop: true}, "-L1 -B2 -B1"},
		{"but not for another set", edits{holds("L1", "B2"), waits("L1", "L2", "B1")}, item{CourseID: "L1", Drop: true}, "-L1 -B2"},

		{"a full pool", edits{poolFull}, item{CourseID: "X"}, "COURSE_FULL"},
		{"a pool with no capacity", edits{poolFull, func(s *scene) { s.pools = nil }}, item{CourseID: "X"}, "+X"},
		{"two courses of a pool", edits{holds("Y")}, item{CourseID: "X"}, "SAME_COURSE"},
		{"a swap within a full pool", edits{poolFull, holds("Y"), count(rules.Unseen, "Y", 1)}, item{CourseID: "X", Replaces: "Y"}, "+X -Y"},
		{"a seat owed to the other list", edits{count(rules.Unseen, "Y", 1)}, item{CourseID: "X"}, "UNAVAILABLE"},
		{"unless that course is full", edits{count(rules.Unseen, "Y", 1), count(rules.Seats, "Y", 2)}, item{CourseID: "X"}, "+X"},
		{"a dropped seat of a pool that others want", edits{poolFull, leaves("Y"), count(rules.Waiting, "Y", 1)}, item{CourseID: "X"}, "UNAVAILABLE"},

		{"credits by default", nil, item{CourseID: "V"}, "+V=1"},
		{"chosen", nil, item{CourseID: "V", Credits: new(6.0)}, "+V=6"},
		{"too many", nil, item{CourseID: "V", Credits: new(6.5)}, "INVALID_REQUEST"},
		{"too few", nil, item{CourseID: "V", Credits: new(0.0)}, "INVALID_REQUEST"},
		{"where there is no choice", nil, item{CourseID: "A", Credits: new(2.0)}, "INVALID_REQUEST"},
		{"over the limit", edits{capped}, item{CourseID: "V", Credits: new(6.0)}, "CREDIT_LIMIT"},
		{"they count later", edits{capped, chose(3)}, item{CourseID: "A"}, "CREDIT_LIMIT"},
		{"changed in a full course", edits{chose(3), count(rules.Seats, "V", 2)}, item{CourseID: "V", Amend: true, Credits: new(5.0)}, "+V=5"},
		{"raised past the limit", edits{capped, chose(3)}, item{CourseID: "V", Amend: true, Credits: new(6.0)}, "CREDIT_LIMIT"},
		{"lowered while over it", edits{capped, hasB, chose(6)}, item{CourseID: "V", Amend: true, Credits: new(5.0)}, "+V=5"},
		{"lowered too late", edits{late, chose(6)}, item{CourseID: "V", Amend: true, Credits: new(5.0)}, "DROP_DEADLINE_PASSED"},
		{"changed with no seat", edits{waits("", "V")}, item{CourseID: "V", Amend: true, Credits: new(5.0)}, "NOT_ENROLLED"},
	} {
		assert.Equal(t, tc.want, brief(newScene(append(edits{sections}, tc.edits...)...).decide(tc.item)), tc.name)
	}
}

func TestATermThatIsNotLiveRefusesEveryChange(t *testing.T) {
	s := newScene(hasB)
	s.term.State, s.archives = enrollment.Archiving, map[string][]string{"T": {"GONE"}}
	for _, item := range []rules.Item{
		{CourseID: "A"}, {CourseID: "B", Drop: true}, {CourseID: "B", Amend: true, Credits: new(3.0)}, {CourseID: "GONE"}, {CourseID: "GONE", Drop: true},
	} {
		assert.Equal(t, "TERM_ARCHIVED", brief(s.decide(item)), "%+v", item)
	}
	s.courses["A"].TermID = "U"
	assert.Equal(t, "TERM_ARCHIVED", brief(s.decide(rules.Item{CourseID: "A", Replaces: "B"})))
	assert.Equal(t, "+A", brief(s.decide(rules.Item{CourseID: "A"})))
	s.waivers = []enrollment.Waiver{enrollment.WaiveArchive}
	assert.Equal(t, "-B", brief(s.decide(rules.Item{CourseID: "B", Drop: true})))
}

func TestAPromotionGivesAWholeSetOrNothing(t *testing.T) {
	promote := func(more ...func(*scene)) rules.Plan {
		s := newScene(append(edits{sections, count(rules.Unseen, "L1", 1)}, more...)...)
		return s.world().Promote(&s.student, "L1")
	}
	assert.Equal(t, "COURSE_FULL", brief(promote(waits("", "L1", "B1"), labFull, held)), "a hold is no news while the lab is full")
	assert.Equal(t, "+L1 +B1 -L2 -B2", brief(promote(holds("L2", "B2"), waits("L2", "L1", "B1"))))
	assert.Equal(t, "SAME_COURSE", brief(promote(holds("L2", "B2"), waits("", "L1", "B1"))))
	plan := promote(waits("", "L1", "B1"), count(rules.Unseen, "B1", 1))
	require.Equal(t, "+L1 +B1", brief(plan))
	assert.Equal(t, []string{"L1", "B1"}, plan.Rivals)
	pooled := each(func(c *enrollment.Course) { c.PoolID = "P" }, "L1", "B1")
	assert.Equal(t, plan.Rivals, promote(pooled, waits("", "L1", "B1"), count(rules.Unseen, "B1", 1)).Rivals, "each only once")
}

func TestPlacesShowCreditsClashesAndHistory(t *testing.T) {
	s := newScene(sections, each(onMonday, "A", "B", "X", "Y"), each(func(c *enrollment.Course) { c.Active = false }, "Y"))
	places := func() []enrollment.Place {
		places := []enrollment.Place{
			{CourseID: "A", Status: enrollment.Confirmed},
			{CourseID: "B", Status: enrollment.Confirmed},
			{CourseID: "X", Status: enrollment.Waitlisted},
			{CourseID: "Y", Status: enrollment.Confirmed},
			{CourseID: "V", Status: enrollment.Confirmed, Credits: 9},
		}
		s.world().Describe(places)
		return places
	}
	got := places()
	assert.Equal(t, enrollment.Place{CourseID: "A", Status: enrollment.Confirmed, TermID: "T", Credits: 3, ClashesWith: []string{"B"}}, got[0])
	assert.Empty(t, got[2].ClashesWith)
	assert.True(t, got[3].Removed)
	assert.InDelta(t, 6, got[4].Credits, 0, "the range has narrowed since")

	// It is 08:00 UTC on the 11th, and still the 10th in Honolulu.
	s.term.EndsOn, s.term.TimeZone = "2027-01-10", "Pacific/Honolulu"
	assert.False(t, places()[0].History)
	s.term.TimeZone = "America/New_York"
	assert.True(t, places()[0].History)
}

func TestStaffCannotJoinAListTwice(t *testing.T) {
	s := newScene(sections, waits("", "L1", "B2"), labFull)
	s.waivers = []enrollment.Waiver{enrollment.WaiveWaitlistOrder}
	assert.Equal(t, "ALREADY_WAITLISTED", brief(s.decide(rules.Item{CourseID: "L1", With: []string{"B1"}, Waitlist: true})))
}
