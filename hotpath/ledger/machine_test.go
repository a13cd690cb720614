package ledger_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line may still replace.
	for name, value := range map[string]string{"rapid.seed": "20270315", "rapid.checks": "40", "rapid.steps": "150", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	courseIDs = []string{"A", "B", "C", "D"}
	userIDs   = []string{"u1", "u2", "u3", "u4"}
	anyCourse = rapid.SampledFrom(courseIDs)
	anyUser   = rapid.SampledFrom(userIDs)
	seldom    = rapid.SampledFrom([]bool{false, false, false, false, false, false, true})
	anyCap    = rapid.SampledFrom([]*float64{nil, new(4.5), new(6.0), new(7.5)})
)

// Reads, commits, settles and edits come in any order, and each answer must be the one that the rules give
// for the moment of its commit.
func TestEveryAnswerIsRightAsOfItsCommit(t *testing.T) {
	walk(t, plain, "CONFIRMED", "WAITLISTED", "CANCELLED", "promotion of 1", "promotion of 2", "rebuild", "STALE", "OWED", "COURSE_FULL", "WAITLIST_FULL",
		"TIME_CONFLICT", "CREDIT_LIMIT", "ON_HOLD", "NOT_OPEN_YET", "REGISTRATION_CLOSED", "DROP_DEADLINE_PASSED")
}

func TestTheSameHoldsWithLinksAndPools(t *testing.T) {
	walk(t, sections, "promotion of a set", "promotion in a pool", "change of pools", "rebuild", "STALE", "OWED", "SAME_COURSE", "LINK_REQUIRED", "CREDIT_LIMIT")
}

// mode says which rules a walk draws. Each has those of the one before.
type mode int

const (
	plain mode = iota
	sections
	eligibility
	offers
)

func walk(t *testing.T, mode mode, outcomes ...string) {
	t.Helper()
	f := newFixture(t)
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{f: f, seen: seen, facts: newFacts(), mode: mode}
		for _, id := range courseIDs {
			m.courses[id] = m.drawCourse(t, id)
		}
		m.pools["P"] = enrollment.Pool{ID: "P", Capacity: 2}
		m.rebuild(t)
		actions := map[string]func(*rapid.T){
			"admit": m.admit, "admit 2": m.admit, "admit 3": m.admit, "plan a fill": m.planFill, "commit": m.commit, "fill": m.fill,
			"persist": m.persist, "persist 2": m.persist, "retry": m.retry, "edit": m.edit, "": m.check,
		}
		if mode >= eligibility {
			actions["edit a record"] = m.editRecord
		}
		if mode == offers {
			actions["answer offers"], actions["answer offers 2"] = m.answerOffers, m.answerOffers
		}
		t.Repeat(actions)
	})
	// A walk that never got there would prove nothing.
	for _, outcome := range outcomes {
		require.Positive(t, seen[outcome], outcome)
	}
}

func (m *machine) drawCourse(t *rapid.T, id string) enrollment.Course {
	if m.mode >= sections {
		c := drawSection(t, id)
		if m.mode >= eligibility {
			c.Eligibility = drawEligibility(t, c)
		}
		if m.mode == offers {
			c.OfferHours = anyOfferHours.Draw(t, "offer hours")
		}
		return c
	}
	return enrollment.Course{
		ID: id, Name: id, Capacity: rapid.IntRange(1, 2).Draw(t, "capacity"), Active: !seldom.Draw(t, "removed"),
		TermID:           rapid.SampledFrom([]string{"T", "T", "T", "T", "other", ""}).Draw(t, "term"),
		Credits:          rapid.SampledFrom([]float64{3, 3, 1.5, 4.5, 0}).Draw(t, "credits"),
		WaitlistCapacity: rapid.SampledFrom([]*int{nil, nil, nil, new(1), new(0)}).Draw(t, "waitlist"),
		Meetings:         []enrollment.Meeting{{Days: []string{rapid.SampledFrom(enrollment.Weekdays[:4]).Draw(t, "day")}, Start: "09:00", End: "10:00"}},
	}
}

// machine drives the ledger, and plays the log and Postgres.
type machine struct {
	facts
	f    *fixture
	seen map[string]int
	mode mode
	// windows are the commits of what has been decided.
	windows      []func()
	log, journal []*enrollment.Change
	accepted     []*ledger.Request
	keys         int
}

func (m *machine) drawRequest(t *rapid.T) *ledger.Request {
	m.keys++
	r := request(anyUser.Draw(t, "user"), fmt.Sprint(m.keys))
	for len(r.Items) == 0 || seldom.Draw(t, "another") {
		item := rules.Item{CourseID: anyCourse.Draw(t, "course"), Drop: rapid.IntRange(0, 3).Draw(t, "drop") == 3}
		if replaces := anyCourse.Draw(t, "replaces"); !item.Drop {
			item.Waitlist = !seldom.Draw(t, "won't wait")
			if replaces != item.CourseID && m.pairs[pair(replaces, r.UserID)].Status == enrollment.Confirmed {
				item.Replaces = replaces
			}
		}
		if m.mode >= sections && !item.Drop {
			m.drawChoices(t, r.UserID, &item)
		}
		r.Items = append(r.Items, item)
	}
	if m.mode >= eligibility && rapid.Bool().Draw(t, "cart") {
		asCheckout(t, r)
	}
	if seldom.Draw(t, "staff") {
		return byStaff(r, enrollment.WaiveWindow, enrollment.WaiveCreditLimit, enrollment.WaiveWaitlistOrder)
	}
	return r
}

func (m *machine) admit(t *rapid.T) {
	var requests []*ledger.Request
	for range rapid.IntRange(1, 3).Draw(t, "batch") {
		requests = append(requests, m.drawRequest(t))
	}
	m.submit(t, requests)
}

func (m *machine) submit(t *rapid.T, requests []*ledger.Request) {
	if m.mode == offers && !seldom.Draw(t, "first try") {
		m.f.decide(t, requests...) // A first read may only find that an offer has more to it.
	}
	commit, removed := m.f.decide(t, requests...), maps.Clone(m.removed)
	m.windows = append(m.windows, func() {
		for i, decision := range commit() {
			r, code := requests[i], codeOf(decision)
			m.seen[string(code)]++
			switch {
			case code == stale || code == owed:
			case removed[r.ActorID]:
				require.Equal(t, enrollment.Unauthenticated, code)
			default:
				m.answered(t, r, decision)
			}
		}
	})
	if rapid.IntRange(0, 2).Draw(t, "wait") < 2 {
		m.commitNth(len(m.windows) - 1)
	}
}

func (m *machine) answered(t *rapid.T, r *ledger.Request, decision ledger.Decision) {
	want := m.world(false).Decide(m.student(r.UserID), &r.Request)
	require.Equal(t, rules.Brief(want.Outcomes), rules.Brief(decision.Outcomes))
	if want.Refusal != nil {
		// Not the message, which names any one of the courses that are in the way.
		require.Equal(t, want.Refusal.Code, codeOf(decision))
		return
	}
	require.NoError(t, decision.Err)
	require.Equal(t, want.Moves[0], decision.Moves[0])
	require.ElementsMatch(t, want.Moves, decision.Moves)
	m.seen[string(want.Moves[0].Status)]++
	m.accepted, m.log = append(m.accepted, r), append(m.log, decision.Change)
	m.noteOffer(decision.Change)
	m.apply(decision.Change)
}

func (m *machine) planFill(t *rapid.T) {
	commit, err := m.f.PlanFill(t.Context(), courseIDs...)
	require.NoError(t, err)
	m.windows = append(m.windows, func() {
		filled, err := commit(t.Context())
		require.NoError(t, err)
		m.promoted(t, filled.Promotions)
	})
}

func (m *machine) commit(t *rapid.T) {
	if len(m.windows) > 0 {
		m.commitNth(rapid.IntRange(0, len(m.windows)-1).Draw(t, "window"))
	}
}

func (m *machine) commitNth(n int) {
	m.windows[n]()
	m.windows = slices.Delete(m.windows, n, n+1)
}

func (m *machine) fill(t *rapid.T) {
	m.promoted(t, m.f.fill(t))
	for _, id := range courseIDs {
		owed, _ := m.world(true).Owed(id)
		require.False(t, owed, "fill left a seat in %s to someone who qualifies: %+v in %+v", id, m.pairs, m.courses)
	}
}

// promoted lets the ledger choose which course to fill first, and nothing else.
func (m *machine) promoted(t *rapid.T, promotions []event.Record) {
	for _, c := range promotions {
		w, courseID := m.world(false), c.Moves[0].CourseID
		w.Counters[rules.Unseen.Of(courseID)], w.Now = 1, c.Time
		owed, _ := w.Owed(courseID)
		require.True(t, owed, "%s was promoted in %s, which is not owed", c.UserID, courseID)
		plan := w.Promote(m.student(c.UserID), courseID)
		require.ElementsMatch(t, plan.Moves, c.Moves)
		m.checkTurn(t, w, pair(courseID, c.UserID), plan.Rivals)
		m.seen[fmt.Sprint("promotion of ", len(c.Moves))]++
		m.log = append(m.log, c.Change)
		m.noteOffer(c.Change)
		m.apply(c.Change)
	}
}

func (m *machine) retry(t *rapid.T) {
	if len(m.accepted) == 0 {
		return
	}
	if r := rapid.SampledFrom(m.accepted).Draw(t, "request"); !m.removed[r.ActorID] {
		require.Equal(t, enrollment.DuplicateRequest, m.f.code(t, r))
	}
}

// persist commits any one change of the log, since the log may reorder them.
func (m *machine) persist(t *rapid.T) {
	if len(m.log) == 0 {
		return
	}
	rows := m.storeNth(rapid.IntRange(0, len(m.log)-1).Draw(t, "record"))
	_, _, err := m.f.Settle(t.Context(), rows, []enrollment.Stamp{m.journal[len(m.journal)-1].Stamp})
	require.NoError(t, err)
}

func (m *machine) storeNth(n int) map[enrollment.Pair]enrollment.Row {
	c := m.log[n]
	m.log, m.journal = slices.Delete(m.log, n, n+1), append(m.journal, c)
	return m.store(c)
}

func (m *machine) edit(t *rapid.T) {
	when := func(name string, unusual *time.Time) *time.Time {
		if seldom.Draw(t, name) {
			return unusual
		}
		return nil
	}
	switch user := anyUser.Draw(t, "user"); rapid.IntRange(0, 6).Draw(t, "what") {
	case 0, 1:
		c := m.drawCourse(t, anyCourse.Draw(t, "course"))
		if m.mode >= sections && m.editPools(t, c) {
			return
		}
		_, overfull, err := m.f.Shrink(t.Context(), ledger.Courses, []ledger.Entry{ledger.CourseEntry(c, m.f.revise())})
		require.NoError(t, err)
		require.Equal(t, m.world(false).Counters[rules.Seats.Of(c.ID)] > c.Capacity, len(overfull) > 0)
		if len(overfull) == 0 {
			m.courses[c.ID] = c
		}
	case 2, 3:
		m.standings[user] = enrollment.Standing{
			TermID: "T", UserID: user, OpensAt: rapid.SampledFrom([]*time.Time{nil, nil, past, future}).Draw(t, "opens"),
			MaxCredits: anyCap.Draw(t, "cap"), Hold: rapid.SampledFrom([]string{"", "", "fees"}).Draw(t, "hold"),
		}
		m.f.put(t, ledger.Standings, ledger.StandingEntry(m.standings[user], m.f.revise()))
	case 4:
		m.term = enrollment.Term{
			ID: "T", OpensAt: when("opens", future), ClosesAt: when("closes", past), DropDeadline: when("deadline", past), MaxCredits: anyCap.Draw(t, "cap"),
		}
		if m.mode == offers {
			m.term.OfferHours = anyOfferHours.Draw(t, "offer hours")
		}
		m.f.setTerm(t, m.term)
	case 5:
		m.removed[user] = seldom.Draw(t, "removed")
		m.putUser(t, user)
	case 6:
		m.seen["rebuild"]++
		m.rebuild(t)
	}
}

func (m *machine) rebuild(t *rapid.T) {
	for m.windows = nil; len(m.log) > 0; {
		m.storeNth(0)
	}
	m.f.rebuild(t, func(w ledger.Loader) {
		for _, c := range m.courses {
			require.NoError(t, w.Entries(t.Context(), ledger.Courses, []ledger.Entry{ledger.CourseEntry(c, 1)}))
		}
		for _, id := range userIDs {
			m.putUser(t, id)
		}
		for _, s := range m.standings {
			m.f.put(t, ledger.Standings, ledger.StandingEntry(s, 1))
		}
		m.f.setTerm(t, m.term)
		m.f.put(t, ledger.Pools, ledger.PoolEntry(m.pools["P"], 1))
		var rows []enrollment.PairRow
		for p, row := range m.rows {
			rows = append(rows, enrollment.PairRow{Pair: p, Row: row})
		}
		require.NoError(t, w.Rows(t.Context(), rows))
		require.NoError(t, w.Keys(t.Context(), m.journal))
	})
}

func (m *machine) check(t *rapid.T) {
	held, err := m.f.Held(t.Context(), courseIDs)
	require.NoError(t, err)
	w := m.world(false)
	for _, id := range courseIDs {
		require.Equal(t, w.Counters[rules.Seats.Of(id)], held[id], "seats held in %s", id)
		require.True(t, m.mode >= eligibility || held[id] <= m.courses[id].Capacity, id)
	}
	m.checkGuards(t)
	if m.mode >= sections {
		m.checkSections(t, w)
	}
	for p, row := range m.rows {
		require.True(t, !row.Status.Seated() || m.pairs[p].holdsSeat(), "Postgres has %v, who holds no seat", p)
	}
	user := anyUser.Draw(t, "whose places")
	places, err := m.f.Places(t.Context(), user)
	require.NoError(t, err)
	got, want := map[string]string{}, map[string]string{}
	for _, place := range places {
		got[place.CourseID] = fmt.Sprint(place.Status, place.Position, place.OfferExpiresAt)
	}
	for _, p := range m.student(user).Pairs {
		want[p.CourseID] = fmt.Sprint(p.Status, slices.Index(m.waitlist(p.CourseID), user)+1, m.term.OfferEnd(p.OfferExpiresAt))
	}
	require.Equal(t, want, got)
}
