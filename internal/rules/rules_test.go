package rules_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

var (
	now    = time.Date(2027, 1, 11, 8, 0, 0, 0, time.UTC)
	past   = new(now.Add(-time.Hour))
	future = new(now.Add(time.Hour))
)

// scene is a student who asks for course A, which has two seats. A and B are three credits each, in term T.
type scene struct {
	courses    map[string]*enrollment.Course
	term       enrollment.Term
	otherTerms []enrollment.Term
	standing   enrollment.Standing
	student    rules.Student
	counters   map[rules.Counter]int
	item       rules.Item
	waivers    []enrollment.Waiver
	pools      map[string]enrollment.Pool
	archives   map[string][]string
}

func newScene(edits ...func(*scene)) *scene {
	s := &scene{
		courses: map[string]*enrollment.Course{}, term: enrollment.Term{ID: "T"}, standing: enrollment.Standing{TermID: "T"},
		student: rules.Student{ID: "u", Role: enrollment.Student}, counters: map[rules.Counter]int{}, item: rules.Item{CourseID: "A"},
	}
	s.offer("A")
	s.offer("B")
	for _, edit := range edits {
		edit(s)
	}
	return s
}

func (s *scene) offer(id string) {
	s.courses[id] = &enrollment.Course{ID: id, Capacity: 2, Active: true, TermID: "T", Credits: 3}
}

func (s *scene) world() *rules.World {
	w := &rules.World{Counters: s.counters, Now: now}
	w.Courses, w.Terms = map[string]*rules.Course{}, map[string]enrollment.Term{"T": s.term}
	for id, course := range s.courses {
		w.Courses[id] = rules.NewCourse(*course)
	}
	for _, term := range s.otherTerms {
		w.Terms[term.ID] = term
	}
	w.Pools, w.Archives = s.pools, s.archives
	w.Index()
	s.student.Standings = []enrollment.Standing{s.standing}
	return w
}

func (s *scene) decide(items ...rules.Item) rules.Plan {
	if items == nil {
		items = []rules.Item{s.item}
	}
	return s.world().Decide(&s.student, &rules.Request{Items: items, Waivers: s.waivers})
}

func has(courseID string, status enrollment.Status) func(*scene) {
	return func(s *scene) {
		s.student.Pairs = append(s.student.Pairs, rules.PairOf(courseID, s.poolOf(courseID), enrollment.Row{Status: status}))
	}
}

func (s *scene) poolOf(courseID string) string {
	if course := s.courses[courseID]; course != nil {
		return course.PoolID
	}
	return ""
}

func hasB(s *scene)     { has("B", enrollment.Confirmed)(s) }
func full(s *scene)     { s.counters[rules.Seats.Of("A")] = 2 }
func willWait(s *scene) { s.item.Waitlist = true }
func swapsB(s *scene)   { s.item.Replaces = "B" }
func drops(s *scene)    { s.item.Drop = true }
func held(s *scene)     { s.standing.Hold = "Library fines" }
func closed(s *scene)   { s.term.ClosesAt = past }
func early(s *scene)    { s.term.OpensAt = future }
func late(s *scene)     { s.term.DropDeadline = past }
func capped(s *scene)   { s.term.MaxCredits = new(5.99) }
func waited(s *scene)   { s.counters[rules.Waiting.Of("A")] = 1 }
func owed(s *scene)     { s.counters[rules.Unseen.Of("A")] = 1 }

func dropsIf(status enrollment.Status) func(*scene) {
	return func(s *scene) { s.item.Drop, s.item.IfStatus = true, status }
}

func leaving(s *scene) {
	s.student.Pairs = append(s.student.Pairs, rules.Pair{CourseID: "A", Status: enrollment.Cancelled, Holds: []rules.Counter{rules.Seats.Of("A")}})
}

func clashing(s *scene) {
	for _, course := range s.courses {
		course.Meetings = []enrollment.Meeting{{Days: []string{"MON"}, Start: "09:00", End: "09:50"}}
	}
}

func outcome(plan rules.Plan) string {
	if plan.Refusal != nil {
		return string(plan.Refusal.Code)
	}
	var text strings.Builder
	for _, move := range plan.Moves {
		fmt.Fprintf(&text, "%s %s;", move.CourseID, move.Status)
	}
	return text.String()
}

type edits = []func(*scene)

func TestEachRuleAndWhatWaivesIt(t *testing.T) {
	const seated, waiting, dropped, swapped = "A CONFIRMED;", "A WAITLISTED;", "A CANCELLED;", "A CONFIRMED;B CANCELLED;"
	waivers := []enrollment.Waiver{
		enrollment.WaiveWindow, enrollment.WaiveHold, enrollment.WaiveCreditLimit, enrollment.WaiveTimeConflict,
		enrollment.WaiveDropDeadline, enrollment.WaiveWaitlistOrder,
	}
	for _, tc := range []struct {
		name   string
		edits  edits
		want   string
		waiver enrollment.Waiver
		waived string
	}{
		{name: "a free seat", want: seated},
		{name: "an admin", edits: edits{func(s *scene) { s.student.Role = enrollment.Admin }}, want: "USER_NOT_FOUND"},
		{name: "a removed course", edits: edits{func(s *scene) { s.courses["A"].Active = false }}, want: "COURSE_NOT_FOUND"},
		{name: "a second add", edits: edits{has("A", enrollment.Confirmed)}, want: "ALREADY_ENROLLED"},
		{name: "a full course", edits: edits{full}, want: "COURSE_FULL"},
		{name: "its waitlist", edits: edits{full, willWait}, want: waiting},
		{name: "a full waitlist", edits: edits{full, willWait, waited, func(s *scene) { s.courses["A"].WaitlistCapacity = new(1) }}, want: "WAITLIST_FULL"},
		{name: "waiting is free of credits and clashes", edits: edits{full, willWait, hasB, capped, clashing}, want: waiting},
		{name: "a seat that is owed", edits: edits{waited, owed}, want: "UNAVAILABLE"},
		{name: "a seat that no waiting student can take", edits: edits{waited}, want: seated},
		{name: "taking back a seat", edits: edits{full, leaving}, want: seated},
		{name: "a swap", edits: edits{hasB, swapsB, capped, clashing}, want: swapped},
		{name: "a swap that waits", edits: edits{hasB, swapsB, full, willWait}, want: waiting},
		{name: "a swap for what is not held", edits: edits{has("B", enrollment.Waitlisted), swapsB}, want: "NOT_ENROLLED"},
		{name: "a drop", edits: edits{has("A", enrollment.Confirmed), drops, held, closed}, want: dropped},
		{name: "a drop of nothing", edits: edits{drops}, want: "NOT_ENROLLED"},
		{name: "leaving a waitlist as expected", edits: edits{has("A", enrollment.Waitlisted), dropsIf(enrollment.Waitlisted)}, want: dropped},
		{name: "leaving a waitlist once promoted", edits: edits{has("A", enrollment.Confirmed), dropsIf(enrollment.Waitlisted), late}, want: "STATUS_CHANGED"},
		{name: "a drop of a seat that is a waitlist place", edits: edits{has("A", enrollment.Waitlisted), dropsIf(enrollment.Confirmed)}, want: "STATUS_CHANGED"},
		{name: "a drop of a seat that is being left", edits: edits{leaving, dropsIf(enrollment.Confirmed)}, want: "STATUS_CHANGED"},
		{name: "a drop of a seat that is gone", edits: edits{dropsIf(enrollment.Confirmed)}, want: "STATUS_CHANGED"},
		{name: "leaving a waitlist late", edits: edits{has("A", enrollment.Waitlisted), drops, late}, want: dropped},
		{name: "exactly the limit", edits: edits{hasB, func(s *scene) { s.term.MaxCredits = new(6.0) }}, want: seated},
		{name: "a limit of one's own", edits: edits{hasB, capped, func(s *scene) { s.standing.MaxCredits = new(6.0) }}, want: seated},
		{name: "an earlier time of one's own", edits: edits{early, func(s *scene) { s.standing.OpensAt = past }}, want: seated},
		{name: "the very moment of opening", edits: edits{func(s *scene) { s.term.OpensAt = &now }}, want: seated},
		{name: "another term's course", edits: edits{hasB, capped, clashing, func(s *scene) { s.courses["B"].TermID = "U" }}, want: seated},
		{name: "a removed course's credits", edits: edits{hasB, capped, clashing, func(s *scene) { s.courses["B"].Active = false }}, want: seated},
		{"before the window", edits{early}, "NOT_OPEN_YET", enrollment.WaiveWindow, seated},
		{"after it", edits{closed}, "REGISTRATION_CLOSED", enrollment.WaiveWindow, seated},
		{"after it, nothing is owed", edits{closed, waited, owed}, "REGISTRATION_CLOSED", enrollment.WaiveWindow, seated},
		{"a hold", edits{held}, "ON_HOLD", enrollment.WaiveHold, seated},
		{"a hold comes before a full course", edits{held, full}, "ON_HOLD", enrollment.WaiveHold, "COURSE_FULL"},
		{"too many credits", edits{hasB, capped}, "CREDIT_LIMIT", enrollment.WaiveCreditLimit, seated},
		{"a clash", edits{hasB, clashing}, "TIME_CONFLICT", enrollment.WaiveTimeConflict, seated},
		{"a late drop", edits{has("A", enrollment.Confirmed), drops, late}, "DROP_DEADLINE_PASSED", enrollment.WaiveDropDeadline, dropped},
		{"a late swap", edits{hasB, swapsB, late}, "DROP_DEADLINE_PASSED", enrollment.WaiveDropDeadline, swapped},
		{"a second join", edits{has("A", enrollment.Waitlisted), full}, "ALREADY_WAITLISTED", enrollment.WaiveWaitlistOrder, "COURSE_FULL"},
		{"taking back a seat that is wanted", edits{full, leaving, waited}, "UNAVAILABLE", enrollment.WaiveWaitlistOrder, seated},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := newScene(tc.edits...)
			assert.Equal(t, tc.want, outcome(s.decide()))
			for _, waiver := range waivers {
				want := tc.want
				if s.waivers = []enrollment.Waiver{waiver}; waiver == tc.waiver {
					want = tc.waived
				}
				assert.Equal(t, want, outcome(s.decide()), "with %s waived", waiver)
			}
		})
	}
}

func TestPromotionChecksWhatJoiningLeftOpen(t *testing.T) {
	givesUpB := func(s *scene) { s.student.Pairs[0].Replaces = "B" }
	for want, edits := range map[string]edits{
		"A CONFIRMED;":             {early, givesUpB},
		"A CONFIRMED;B CANCELLED;": {hasB, givesUpB, capped, clashing},
		"ON_HOLD":                  {held},
		"CREDIT_LIMIT":             {hasB, capped},
		"TIME_CONFLICT":            {hasB, clashing},
		"DROP_DEADLINE_PASSED":     {hasB, givesUpB, late},
		"USER_NOT_FOUND":           {func(s *scene) { s.student.Role = "" }},
	} {
		s := newScene(append([]func(*scene){has("A", enrollment.Waitlisted), waited, owed}, edits...)...)
		assert.Equal(t, want, outcome(s.world().Promote(&s.student, "A")))
	}
}

func TestAPlanNamesWhatItReliedOn(t *testing.T) {
	closes := now.Add(time.Minute)
	plan := newScene(hasB, swapsB, func(s *scene) { s.term.ClosesAt, s.term.DropDeadline = &closes, future }).decide()
	assert.ElementsMatch(t, []rules.Bound{{rules.Seats.Of("A"), 2, true}, {rules.Unseen.Of("A"), 1, true}}, plan.Bounds)
	assert.Equal(t, closes, plan.Expires)
	assert.Equal(t, []rules.Counter{rules.Seats.Of("B")}, plan.After[1].Holds, "only a settle releases the old seat")

	assert.Equal(t, []rules.Bound{{rules.Seats.Of("A"), 2, false}}, newScene(full).decide().Bounds)
	assert.Equal(t, *future, newScene(early).decide().Expires, "a refusal runs out too")
}

func TestItemsSeeTheOnesBeforeAndStandOrFallTogether(t *testing.T) {
	a, b := rules.Item{CourseID: "A"}, rules.Item{CourseID: "B"}
	plan := newScene(clashing).decide(a, b)
	assert.Equal(t, "TIME_CONFLICT", outcome(plan))
	assert.Empty(t, plan.Moves)
	assert.Equal(t, "CREDIT_LIMIT", outcome(newScene(capped).decide(a, b)))
	assert.Equal(t, "B CANCELLED;A CONFIRMED;", outcome(newScene(hasB, capped).decide(rules.Item{CourseID: "B", Drop: true}, a)))
	assert.Equal(t, "INVALID_REQUEST", outcome(newScene().decide(a, rules.Item{CourseID: "A", Drop: true})))

	s := newScene(hasB)
	var items []rules.Item
	for i := range enrollment.MaxMoves {
		s.offer(fmt.Sprint(i))
		items = append(items, rules.Item{CourseID: fmt.Sprint(i)})
	}
	require.Len(t, s.decide(items...).Moves, enrollment.MaxMoves)
	items[0].Replaces = "B"
	assert.Equal(t, "INVALID_REQUEST", outcome(s.decide(items...)))
}

// 25 January 2027 is a Monday.
func TestCoursesClashOnlyIfBothMeetAtSomeMoment(t *testing.T) {
	mondays := enrollment.Meeting{Days: []string{"MON"}, Start: "09:00", End: "10:00", Until: "2027-01-27"}
	for _, tc := range []struct {
		day, start, from string
		want             bool
	}{
		{"MON", "09:59", "", true},
		{"MON", "10:00", "", false},
		{"TUE", "09:00", "", false},
		{"MON", "09:00", "2027-01-25", true},
		{"MON", "09:00", "2027-01-26", false},
	} {
		s := newScene(hasB)
		s.courses["A"].Meetings = []enrollment.Meeting{mondays}
		s.courses["B"].Meetings = []enrollment.Meeting{{Days: []string{tc.day}, Start: tc.start, End: "11:00", From: tc.from}}
		assert.Equal(t, tc.want, outcome(s.decide()) == "TIME_CONFLICT", "%+v", tc)
	}
}
