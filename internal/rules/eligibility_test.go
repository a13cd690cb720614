package rules_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

type tree = enrollment.Prerequisite

func requires(p tree) func(*scene) { return func(s *scene) { s.courses["A"].Prerequisites = p } }

func graded(code, grade, termID string) func(*scene) {
	return func(s *scene) {
		s.student.Completions = append(s.student.Completions, rules.CompletionOf(enrollment.NewCompletion(code, grade, termID)))
	}
}

// takesB gives the student course B, as CS 1 in a term. FALL is before T, SUMMER after it, and UNDATED neither.
func takesB(termID string, status enrollment.Status) func(*scene) {
	return func(s *scene) {
		s.courses["B"].Code, s.courses["B"].TermID, s.term.StartsOn = "cs-1", termID, "2027-01-13"
		s.otherTerms = []enrollment.Term{{ID: "FALL", StartsOn: "2026-08-24"}, {ID: "SUMMER", StartsOn: "2027-05-20"}, {ID: "UNDATED"}}
		has("B", status)(s)
	}
}

func TestWhatMeetsAPrerequisite(t *testing.T) {
	atLeastC, concurrent := requires(tree{Code: "CS 1", MinGrade: "C-"}), requires(tree{Code: "CS 1", Concurrent: true})
	anyGrade, inFall := requires(tree{Code: "CS 1"}), takesB("FALL", enrollment.Confirmed)
	for name, tc := range map[string]struct {
		edits edits
		met   bool
	}{
		"nothing":                        {edits{anyGrade}, false},
		"another spelling":               {edits{anyGrade, graded("cs1", "d-", "")}, true},
		"another code":                   {edits{anyGrade, graded("CS 11", "A", "")}, false},
		"a pass":                         {edits{anyGrade, graded("CS 1", "P", "")}, true},
		"a pass, for a letter":           {edits{atLeastC, graded("CS 1", "P", "")}, false},
		"a failure":                      {edits{anyGrade, graded("CS 1", "F", "")}, false},
		"a withdrawal":                   {edits{anyGrade, graded("CS 1", "W", "")}, false},
		"a grade off the scale":          {edits{anyGrade, graded("CS 1", "Z", "")}, false},
		"just the grade":                 {edits{atLeastC, graded("CS 1", "C-", "")}, true},
		"just below it":                  {edits{atLeastC, graded("CS 1", "D+", "")}, false},
		"the best attempt":               {edits{atLeastC, graded("CS 1", "B", "X"), graded("CS 1", "F", "Y")}, true},
		"in progress":                    {edits{atLeastC, graded("CS 1", "", "")}, true},
		"an earlier seat":                {edits{atLeastC, inFall}, true},
		"that seat's grade":              {edits{atLeastC, inFall, graded("CS 1", "D", "FALL")}, false},
		"a grade with no term":           {edits{atLeastC, inFall, graded("CS 1", "D", "")}, false},
		"a retake":                       {edits{atLeastC, inFall, graded("CS 1", "F", "SPRING")}, true},
		"an earlier wait":                {edits{anyGrade, takesB("FALL", enrollment.Waitlisted)}, false},
		"a later seat":                   {edits{concurrent, takesB("SUMMER", enrollment.Confirmed)}, false},
		"a seat in an undated term":      {edits{anyGrade, takesB("UNDATED", enrollment.Confirmed)}, false},
		"the same term":                  {edits{anyGrade, takesB("T", enrollment.Confirmed)}, false},
		"the same term, concurrent":      {edits{concurrent, takesB("T", enrollment.Confirmed)}, true},
		"the seat that is given up":      {edits{concurrent, takesB("T", enrollment.Confirmed), swapsB}, false},
		"one asked for in the same step": {edits{concurrent, takesB("T", ""), func(s *scene) { s.item.With = []string{"B"} }}, true},
	} {
		plan := newScene(tc.edits...).decide()
		assert.Equal(t, !tc.met, outcome(plan) == "PREREQUISITE_MISSING", name)
		assert.Equal(t, tc.met, plan.Refusal == nil, name)
	}
}

func TestARefusalSaysWhatIsMissing(t *testing.T) {
	either := tree{Any: []tree{{Code: "CS 1110", MinGrade: "C-"}, {Code: "CS 1111", MinGrade: "C-"}}}
	both := requires(tree{All: []tree{either, {Code: "MATH 1", MinGrade: "A-"}, {Code: "CS 1"}}})
	for want, edits := range map[string]edits{
		"Needs CS 1110 or CS 1111 with a C- or better; you have a D in CS 1110":             {requires(either), graded("CS 1110", "F", "X"), graded("CS 1110", "D", "Y")},
		"Needs (CS 1110 or CS 1111 with a C- or better) and MATH 1 (A- or better) and CS 1": {both},
		"Needs MATH 1 with an A- or better; you have an F in MATH 1":                        {both, graded("CS 1111", "A", ""), graded("CS 1", "P", ""), graded("MATH 1", "F", "")},
		"Needs CS 1; you have CS 1 only in the same term":                                   {requires(tree{Code: "CS 1"}), takesB("T", enrollment.Confirmed)},
		"Needs CS 1 (may be taken in the same term) and CS 2, each with a B or better":      {requires(tree{All: []tree{{Code: "CS 1", MinGrade: "B", Concurrent: true}, {Code: "CS 2", MinGrade: "B"}}})},
	} {
		assert.EqualError(t, newScene(edits...).decide().Refusal, want)
	}
}

func reserves(tag string, seats, taken int, until *time.Time) func(*scene) {
	return func(s *scene) {
		s.courses["A"].Reserves = append(s.courses["A"].Reserves, enrollment.Reserve{Tag: tag, Seats: seats, Until: until})
		s.counters[rules.ReserveOf("A", tag)] = taken
	}
}

func tagged(tags ...string) func(*scene) { return func(s *scene) { s.student.Tags = tags } }

func permits(courseID string, waives ...enrollment.Waiver) func(*scene) {
	return func(s *scene) {
		s.student.Permits = append(s.student.Permits, enrollment.Permit{ID: "p", CourseID: courseID, Waives: waives, GrantedBy: "dean"})
	}
}

func TestAPermitWaivesOnlyWhatItNames(t *testing.T) {
	for waiver, tc := range map[enrollment.Waiver]struct {
		edits edits
		want  string
	}{
		enrollment.WaivePrerequisite: {edits{requires(tree{Code: "CS 1"})}, "PREREQUISITE_MISSING"},
		enrollment.WaiveRestriction:  {edits{tagged("MINOR"), func(s *scene) { s.courses["A"].RestrictedTo = []string{"MAJOR"} }}, "RESTRICTED"},
		enrollment.WaiveConsent:      {edits{func(s *scene) { s.courses["A"].Consent = true }}, "CONSENT_REQUIRED"},
		enrollment.WaiveReserve:      {edits{reserves("MAJOR", 2, 0, nil)}, "SEATS_RESERVED"},
		enrollment.WaiveTimeConflict: {edits{hasB, clashing}, "TIME_CONFLICT"},
		enrollment.WaiveCreditLimit:  {edits{hasB, capped}, "CREDIT_LIMIT"},
		enrollment.WaiveCapacity:     {edits{full}, "COURSE_FULL"},
	} {
		t.Run(string(waiver), func(t *testing.T) {
			with := func(more ...func(*scene)) rules.Plan { return newScene(slices.Concat(tc.edits, more)...).decide() }
			others := slices.DeleteFunc(slices.Clone(enrollment.Permittable), func(w enrollment.Waiver) bool { return w == waiver })
			expires := func(at *time.Time) func(*scene) { return func(s *scene) { s.student.Permits[0].ExpiresAt = at } }
			assert.Equal(t, tc.want, outcome(with(permits("A", others...))))
			assert.Equal(t, tc.want, outcome(with(permits("B", waiver))))
			assert.Equal(t, tc.want, outcome(with(permits("A", waiver), expires(&now))))

			plan := with(permits("", waiver), expires(future), func(s *scene) { s.courses["A"].Code, s.student.Permits[0].Code = "ART 1", "art-1" })
			require.Equal(t, "A CONFIRMED;", outcome(plan))
			assert.Equal(t, []string{"p"}, plan.Moves[0].Permits)
			assert.Equal(t, *future, plan.Expires)
		})
	}
	assert.Empty(t, newScene(permits("A", enrollment.Permittable...)).decide().Moves[0].Permits, "it was not needed")
}

func TestWhichSeatAStudentGets(t *testing.T) {
	one, oneTaken := count(rules.Seats, "A", 1), reserves("Major", 1, 1, nil)
	kept, beyond := reserves("Major", 1, 0, future), permits("A", enrollment.WaiveCapacity)
	inPool := func(students int, mark string) func(*scene) {
		return func(s *scene) {
			sections(s)
			s.courses["A"].PoolID, s.item.Replaces, s.counters[rules.PoolSeats.Of("P")] = "P", "X", students
			s.student.Pairs = []rules.Pair{rules.PairOf("X", "P", enrollment.Row{Status: enrollment.Confirmed, Seat: enrollment.Seat{OverCapacityBy: mark}})}
		}
	}
	for name, tc := range map[string]struct {
		edits   edits
		refusal enrollment.Code
		seat    enrollment.Seat
	}{
		"a reserved one first":          {edits: edits{kept, tagged("MAJOR")}, seat: enrollment.Seat{Reserve: "Major"}},
		"then an open one":              {edits: edits{one, oneTaken, tagged("MAJOR")}},
		"an open one for anyone":        {edits: edits{kept}},
		"only reserved ones":            {edits: edits{one, kept}, refusal: enrollment.SeatsReserved},
		"only another reserve's":        {edits: edits{one, oneTaken, reserves("MINOR", 1, 0, nil), tagged("MAJOR")}, refusal: enrollment.SeatsReserved},
		"a reserve made too late":       {edits: edits{full, kept, tagged("MAJOR")}, refusal: enrollment.CourseFull},
		"an ended reserve":              {edits: edits{one, reserves("MAJOR", 1, 0, &now), tagged("MAJOR")}},
		"one whose waitlist is not yet": {edits: edits{one, waited, reserves("MAJOR", 1, 0, &now)}, refusal: enrollment.Unavailable},
		"one whose waitlist has been":   {edits: edits{one, waited, reserves("MAJOR", 1, 0, &now), count(rules.Released, "A", int(now.UnixMilli()))}},
		"a free one, despite a permit":  {edits: edits{beyond}},
		"beyond the capacity":           {edits: edits{full, beyond}, seat: enrollment.Seat{OverCapacityBy: "dean"}},
		"the same while waiting":        {edits: edits{full, beyond, waited, owed, has("A", enrollment.Waitlisted)}, seat: enrollment.Seat{OverCapacityBy: "dean"}},
		"waived by nobody":              {edits: edits{full, func(s *scene) { s.waivers = []enrollment.Waiver{enrollment.WaiveCapacity} }}, refusal: enrollment.CourseFull},
		"a swap in a pool that is over": {edits: edits{inPool(3, "dean")}, seat: enrollment.Seat{OverCapacityBy: "dean"}},
		"once it no longer is":          {edits: edits{inPool(2, "dean")}},
		"by one who was there by right": {edits: edits{inPool(3, "")}},
		"taking back a marked seat": {
			edits: edits{leaving, func(s *scene) { s.student.Pairs[0].Seat = enrollment.Seat{Reserve: "Major", OverCapacityBy: "dean"} }},
			seat:  enrollment.Seat{Reserve: "Major", OverCapacityBy: "dean"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			plan := newScene(tc.edits...).decide()
			if tc.refusal != "" {
				assert.Equal(t, string(tc.refusal), outcome(plan))
				return
			}
			require.Nil(t, plan.Refusal)
			assert.Equal(t, tc.seat, plan.Moves[0].Seat)
			assert.Equal(t, tc.seat, plan.After[0].Seat)
		})
	}
}

// The seats that are open are a sum over counters, which a commit can check only one by one.
func TestAPlanWithReservesIsRightWheneverItsBoundsHold(t *testing.T) {
	var scenes []*scene
	for n := range 3 * 3 * 5 {
		first, second, open := n%3, n/3%3, n/9
		scenes = append(scenes, newScene(func(s *scene) { s.courses["A"].Capacity = 6 },
			reserves("X", 2, first, nil), reserves("Y", 2, second, nil), count(rules.Seats, "A", first+second+open)))
	}
	for _, read := range scenes {
		plan := read.decide()
		for _, committed := range scenes {
			if !slices.ContainsFunc(plan.Bounds, func(b rules.Bound) bool { return (committed.counters[b.Counter] < b.Limit) != b.Below }) {
				require.Equal(t, outcome(committed.decide()), outcome(plan), "read at %v, committed at %v", read.counters, committed.counters)
			}
		}
	}
}

func TestHoldsBySource(t *testing.T) {
	placed := func(termID string, blocksDrops bool) func(*scene) {
		return func(s *scene) {
			s.student.Holds = append(s.student.Holds, enrollment.Hold{Reason: "Fees", TermID: termID, BlocksDrops: blocksDrops})
		}
	}
	seated, noTerm := has("A", enrollment.Confirmed), func(s *scene) { s.courses["A"].TermID = "" }
	for i, tc := range []struct {
		edits edits
		want  string
	}{
		{edits{placed("T", false)}, "ON_HOLD"},
		{edits{placed("U", true)}, "A CONFIRMED;"},
		{edits{placed("", false), noTerm}, "ON_HOLD"},
		{edits{placed("", false), seated, drops}, "A CANCELLED;"},
		{edits{placed("", true), seated, drops}, "ON_HOLD"},
		{edits{placed("U", true), seated, drops}, "A CANCELLED;"},
		{edits{placed("", true), has("A", enrollment.Waitlisted), drops}, "A CANCELLED;"},
		{edits{placed("U", true), hasB, swapsB, func(s *scene) { s.courses["B"].TermID = "U" }}, "ON_HOLD"},
	} {
		assert.Equal(t, tc.want, outcome(newScene(tc.edits...).decide()), "case %d", i)
	}
	assert.EqualError(t, newScene(held, placed("", false)).decide().Refusal, "Registration is on hold: Library fines; Fees")
}
