package ledger_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestTheSameHoldsWithReservesPermitsAndCarts(t *testing.T) {
	walk(t, eligibility, "reserved seat", "marked seat", "promotion of a set", "promotion of 1", "rebuild", "STALE", "OWED",
		"SEATS_RESERVED", "PREREQUISITE_MISSING", "RESTRICTED", "ON_HOLD", "NOTHING_ENROLLED")
}

// record is what the rules know of a student beside their pairs.
type record struct {
	tags        []string
	holds       []enrollment.Hold
	permits     []enrollment.Permit
	completions []enrollment.Completion
}

func drawEligibility(t *rapid.T, c enrollment.Course) (e enrollment.Eligibility) {
	for _, tag := range []string{"x", "y"}[:rapid.IntRange(0, min(2, c.Capacity)).Draw(t, "reserves")] {
		e.Reserves = append(e.Reserves, enrollment.Reserve{Tag: tag, Seats: 1, Until: rapid.SampledFrom([]*time.Time{nil, future, past}).Draw(t, "until")})
	}
	if seldom.Draw(t, "prerequisite") {
		e.Prerequisites = enrollment.Prerequisite{Code: "CS 1", MinGrade: "C", Concurrent: c.ID == "D"}
	}
	if seldom.Draw(t, "restricted") {
		e.RestrictedTo = []string{"X"}
	}
	return e
}

func (m *machine) editRecord(t *rapid.T) {
	userID := anyUser.Draw(t, "user")
	r := record{tags: rapid.SampledFrom([][]string{nil, {"X"}, {"Y"}, {"Y", "X"}}).Draw(t, "tags")}
	if seldom.Draw(t, "held") {
		r.holds = []enrollment.Hold{{Reason: "fees", BlocksDrops: rapid.Bool().Draw(t, "drops")}}
	}
	if rapid.Bool().Draw(t, "permit") {
		waives := rapid.SampledFrom([]enrollment.Waiver{enrollment.WaiveCapacity, enrollment.WaiveReserve, enrollment.WaivePrerequisite}).Draw(t, "waives")
		r.permits = []enrollment.Permit{{ID: "p", Code: "CS 1", Waives: []enrollment.Waiver{waives}, GrantedBy: "dean"}, {ID: "q", CourseID: "D", Waives: []enrollment.Waiver{waives}, GrantedBy: "dean"}}
	}
	if grade := rapid.SampledFrom([]string{"", "D", "B"}).Draw(t, "grade"); grade != "" {
		r.completions = []enrollment.Completion{{Code: "ART 1", Grade: "A"}, {Code: "CS 1", Grade: grade, TermID: "OLD"}}
	}
	m.records[userID] = r
	m.putUser(t, userID)
}

func (m *machine) putUser(t *rapid.T, id string) {
	r, revision := m.records[id], m.f.revise()
	m.f.put(t, ledger.Users, ledger.UserEntry(enrollment.User{ID: id, Role: enrollment.Student, Active: !m.removed[id], Tags: r.tags}, revision))
	if m.mode >= eligibility {
		m.f.put(t, ledger.Holds, ledger.HoldsEntry(enrollment.List[enrollment.Hold]{UserID: id, Items: r.holds}, revision))
		m.f.put(t, ledger.Permits, ledger.PermitsEntry(enrollment.List[enrollment.Permit]{UserID: id, Items: r.permits}, revision))
		m.f.put(t, ledger.Completions, ledger.CompletionsEntry(enrollment.List[enrollment.Completion]{UserID: id, Items: r.completions}, revision))
	}
}

// checkGuards makes Postgres's own checks, on rows that have any of the log's changes, in any order.
func (m *machine) checkGuards(t *rapid.T) {
	inCourse, inPool := map[string]int{}, map[string]bool{}
	for p, row := range m.rows {
		switch {
		case !row.Status.Seated():
			continue
		case row.OverCapacityBy != "":
			m.seen["marked seat"]++
			continue
		case row.Reserve != "":
			m.seen["reserved seat"]++
		}
		if inCourse[p.CourseID]++; m.courses[p.CourseID].PoolID != "" {
			inPool[p.UserID] = true
		}
		require.LessOrEqual(t, inCourse[p.CourseID], m.courses[p.CourseID].Capacity, p.CourseID)
	}
	require.LessOrEqual(t, len(inPool), m.pools["P"].Capacity)
}

func (r record) fill(s *rules.Student) {
	s.Tags, s.Holds, s.Permits = r.tags, r.holds, slices.Clone(r.permits)
	for _, c := range r.completions {
		s.Completions = append(s.Completions, rules.CompletionOf(c))
	}
}

// asCheckout turns a request's items into wishes, each with course D or B as an alternate.
func asCheckout(t *rapid.T, r *ledger.Request) {
	r.Checkout = &rules.Checkout{AllOrNothing: seldom.Draw(t, "all or nothing")}
	for _, item := range r.Items {
		wish := enrollment.Wish{Choice: enrollment.Choice{CourseID: item.CourseID, With: item.With, Credits: item.Credits}, Replaces: item.Replaces, Waitlist: item.Waitlist}
		if alternate := rapid.SampledFrom([]enrollment.Choice{{CourseID: "D"}, {CourseID: "B", With: []string{"A"}}}).Draw(t, "alternate"); item.Replaces == "" {
			wish.Alternates = []enrollment.Choice{alternate}
		}
		r.Checkout.Wishes = append(r.Checkout.Wishes, wish)
	}
	r.Items = nil
}
