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

// cartOf reads items such as "A/C" for A or else C, "A?" for A or its waitlist, "L1+B1" for a set, and "A-B" for A in place of B.
func cartOf(text string) *rules.Checkout {
	checkout := &rules.Checkout{}
	for item := range strings.FieldsSeq(text) {
		var wish enrollment.Wish
		item, wish.Waitlist = strings.CutSuffix(item, "?")
		item, wish.Replaces, _ = strings.Cut(item, "-")
		for choice := range strings.SplitSeq(item, "/") {
			ids := strings.Split(choice, "+")
			wish.Alternates = append(wish.Alternates, enrollment.Choice{CourseID: ids[0], With: ids[1:]})
		}
		wish.Choice, wish.Alternates = wish.Alternates[0], wish.Alternates[1:]
		checkout.Wishes = append(checkout.Wishes, wish)
	}
	return checkout
}

func told(wishes []enrollment.Wish, outcomes []enrollment.Outcome) string {
	var items []string
	for _, t := range enrollment.Tell(wishes, outcomes) {
		items = append(items, t.CourseID+":"+string(t.Code)+map[enrollment.Status]string{enrollment.Confirmed: "seat", enrollment.Waitlisted: "waits"}[t.Outcome])
	}
	return strings.Join(items, " ")
}

func offersC(s *scene) { s.offer("C") }

// needEachOther makes each course the concurrent prerequisite of the one before it, and the first that of the last.
func needEachOther(courseIDs ...string) func(*scene) {
	return func(s *scene) {
		for i, id := range courseIDs {
			s.courses[id].Code, s.courses[id].Prerequisites = id, tree{Code: courseIDs[(i+1)%len(courseIDs)], Concurrent: true}
		}
	}
}

func TestACheckoutGivesWhatCanBeHad(t *testing.T) {
	fullB := count(rules.Seats, "B", 2)
	for name, tc := range map[string]struct {
		edits      edits
		cart, want string
		moves      int
	}{
		"everything":                  {nil, "A B", "A:seat B:seat", 2},
		"the earlier of two":          {edits{clashing}, "B A", "B:seat A:TIME_CONFLICT", 1},
		"credits add up":              {edits{capped}, "A B", "A:seat B:CREDIT_LIMIT", 1},
		"an alternate":                {edits{full}, "A/B", "B:seat", 1},
		"an alternate before a wait":  {edits{full}, "A/B?", "B:seat", 1},
		"the first choice's list":     {edits{full, fullB}, "A/B?", "A:waits", 1},
		"no wait for a refused rule":  {edits{hasB, clashing}, "A?", "A:TIME_CONFLICT", 0},
		"a full list":                 {edits{full, func(s *scene) { s.courses["A"].WaitlistCapacity = new(0) }}, "A?", "A:WAITLIST_FULL", 0},
		"no alternate for one had":    {edits{hasB}, "B/A A/B", "B:ALREADY_ENROLLED A:ALREADY_ENROLLED", 0},
		"one course twice":            {nil, "A A B", "A:seat A:ALREADY_ENROLLED B:seat", 2},
		"its alternate, the 2nd time": {nil, "A A/B", "A:seat B:seat", 2},
		"one list twice":              {edits{full}, "A? A?", "A:waits A:ALREADY_WAITLISTED", 1},
		"a removed course":            {edits{func(s *scene) { s.courses["A"].Active = false }}, "A NONE B", "A:COURSE_NOT_FOUND NONE:COURSE_NOT_FOUND B:seat", 1},
		"another term's":              {edits{offersC, func(s *scene) { s.courses["C"].TermID = "U" }}, "C A B", "C:COURSE_NOT_FOUND A:seat B:seat", 2},
		"a swap makes room":           {edits{hasB, capped, offersC}, "A-B C", "A:seat C:CREDIT_LIMIT", 2},
		"a swap of what it just gave": {nil, "A B-A", "A:seat B:INVALID_REQUEST", 1},
		"a set whole or not at all":   {edits{sections, count(rules.Seats, "B1", 2)}, "L1+B1/L1+B2", "L1:seat", 2},
		"a draw is running":           {edits{func(s *scene) { s.term.DrawID = "d" }}, "A", "A:DRAW_RUNNING", 0},
		"each other's prerequisite":   {edits{needEachOther("A", "B")}, "A B", "A:seat B:seat", 2},
		"three of them":               {edits{offersC, needEachOther("A", "B", "C")}, "A C B", "A:seat C:seat B:seat", 3},
		"one of them full":            {edits{needEachOther("A", "B"), fullB}, "A B", "A:PREREQUISITE_MISSING B:COURSE_FULL", 0},
		"one of them missing":         {edits{needEachOther("A", "B")}, "A", "A:PREREQUISITE_MISSING", 0},
		"one as an alternate":         {edits{offersC, needEachOther("A", "B")}, "A C/B", "A:seat B:seat", 2},
		"one that a later item meets": {edits{needEachOther("A", "B"), func(s *scene) { s.courses["B"].Prerequisites = tree{} }}, "A B", "A:seat B:seat", 2},
	} {
		t.Run(name, func(t *testing.T) {
			s, cart := newScene(tc.edits...), cartOf(tc.cart)
			plan := s.world().Decide(&s.student, &rules.Request{Checkout: cart})
			assert.Equal(t, tc.want, told(cart.Wishes, plan.Outcomes))
			assert.Len(t, plan.Moves, tc.moves)
			assert.Equal(t, tc.moves == 0, outcome(plan) == "NOTHING_ENROLLED")
			assert.Equal(t, tc.want, told(cart.Wishes, rules.Unbrief(rules.Brief(plan.Outcomes), cart.Wishes)), "as a retry learns it")
		})
	}
}

func TestAllOrNothing(t *testing.T) {
	s, cart := newScene(full), cartOf("B A")
	cart.AllOrNothing = true
	plan := s.world().Decide(&s.student, &rules.Request{Checkout: cart})
	assert.Equal(t, "B:NOTHING_ENROLLED A:COURSE_FULL", told(cart.Wishes, plan.Outcomes))
	assert.Empty(t, plan.Moves)
	assert.Contains(t, plan.Bounds, rules.Bound{Counter: rules.Seats.Of("A"), Limit: 2}, "a seat coming free makes it stale")
}

func TestAnOwedSeatLeavesTheWholeCheckoutOpen(t *testing.T) {
	s := newScene(waited, owed)
	plan := s.world().Decide(&s.student, &rules.Request{Checkout: cartOf("B A")})
	assert.Equal(t, rules.ErrOwed, plan.Refusal)
	assert.Empty(t, plan.Outcomes)
}

func TestACheckGivesEveryReasonBeforeTheWindowOpens(t *testing.T) {
	s := newScene(offersC, early, full, capped, clashing, requires(tree{Code: "CS 1"}), func(s *scene) { s.courses["A"].Consent, s.term.DrawID = true, "d" })
	findings := s.world().Check(&s.student, cartOf("B/NONE A/C"))
	require.Len(t, findings, 2)
	codes := func(f rules.Finding) string {
		var all [][]enrollment.Code
		for _, reasons := range f.Every {
			all = append(all, nil)
			for _, reason := range reasons {
				all[len(all)-1] = append(all[len(all)-1], reason.Code)
			}
		}
		return fmt.Sprint(all)
	}
	assert.Equal(t, "[[] [COURSE_NOT_FOUND]]", codes(findings[0]))
	assert.Equal(t, enrollment.Confirmed, findings[0].Status)
	assert.Equal(t, future, findings[0].OpensAt)
	assert.Equal(t, "[[PREREQUISITE_MISSING CONSENT_REQUIRED COURSE_FULL CREDIT_LIMIT TIME_CONFLICT] [CREDIT_LIMIT TIME_CONFLICT]]", codes(findings[1]))

	s = newScene(needEachOther("A", "B"))
	for _, finding := range s.world().Check(&s.student, cartOf("A B")) {
		assert.Equal(t, "[[]]", codes(finding), "they go in together")
	}
}

func TestACartThatMightNotFitOneChangeIsRefused(t *testing.T) {
	assert.NoError(t, cartOf(strings.Repeat("A+B ", 14)+"A+B-C").Check())
	assert.ErrorContains(t, cartOf(strings.Repeat("A+B ", 14)+"A/B+C+D+E+F").Check(), "33 moves")
	assert.ErrorContains(t, cartOf(strings.Repeat("A ", 16)).Check(), "at most 15")
	assert.ErrorContains(t, cartOf("A/B/C/D/E").Check(), "at most 3")
}
