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
)

func TestMain(m *testing.M) {
	// Defaults, which the command line may still replace.
	for name, value := range map[string]string{"rapid.seed": "20270315", "rapid.checks": "60", "rapid.steps": "120", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	courseIDs = []string{"A", "B", "C"}
	userIDs   = []string{"u1", "u2", "u3", "u4"}
	anyCourse = rapid.SampledFrom(courseIDs)
	anyUser   = rapid.SampledFrom(userIDs)
	seldom    = rapid.SampledFrom([]bool{false, false, false, false, false, false, true})
	past      = new(time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC))
	future    = new(time.Date(2201, 1, 1, 0, 0, 0, 0, time.UTC))
	anyCap    = rapid.SampledFrom([]*float64{nil, new(4.5), new(6.0), new(7.5)})
)

func TestScriptsFollowTheModel(t *testing.T) {
	f := newFixture(t)
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{f: f, seen: seen, rows: map[enrollment.Pair]enrollment.Row{}, model: model{
			courses: map[string]enrollment.Course{}, standings: map[string]enrollment.Standing{}, removed: map[string]bool{},
			confirmed: map[enrollment.Pair]bool{}, holders: map[enrollment.Pair]bool{}, waitlists: map[string][]waiter{},
			pending: map[enrollment.Pair]*enrollment.Change{}, term: enrollment.Term{ID: "T", MaxCredits: new(6.0)},
		}}
		for _, id := range courseIDs {
			m.courses[id] = drawCourse(t, id)
		}
		m.rebuild(t)
		t.Repeat(map[string]func(*rapid.T){
			"add": m.request, "add 2": m.request, "add 3": m.request, "add 4": m.request, "commit": m.persist, "commit 2": m.persist,
			"retry": m.retry, "edit": m.edit, "": m.check,
		})
	})
	// A walk that never got there would prove nothing.
	for _, outcome := range []string{
		"CONFIRMED", "WAITLISTED", "CANCELLED", "promotion", "swap at promotion", "rebuild", "BUSY", "COURSE_FULL", "WAITLIST_FULL",
		"TIME_CONFLICT", "CREDIT_LIMIT", "ON_HOLD", "NOT_OPEN_YET", "REGISTRATION_CLOSED", "DROP_DEADLINE_PASSED",
	} {
		require.Positive(t, seen[outcome], outcome)
	}
}

func drawCourse(t *rapid.T, id string) enrollment.Course {
	hours := rapid.SampledFrom([][2]string{{"09:00", "10:00"}, {"10:00", "11:00"}, {"09:30", "10:30"}}).Draw(t, "hours")
	dates := rapid.SampledFrom([][2]string{{}, {}, {"", "2027-01-26"}, {"2027-01-26", ""}, {"2027-01-27", "2027-01-31"}}).Draw(t, "dates")
	days := rapid.SampledFrom([][]string{{"MON"}, {"TUE"}, {"MON", "TUE", "SUN"}}).Draw(t, "days")
	return enrollment.Course{
		ID: id, Name: id, Capacity: rapid.IntRange(1, 2).Draw(t, "capacity"), Active: !seldom.Draw(t, "removed"),
		TermID:           rapid.SampledFrom([]string{"T", "T", "T", "T", "other", ""}).Draw(t, "term"),
		Credits:          rapid.SampledFrom([]float64{3, 3, 1.5, 4.5, 0}).Draw(t, "credits"),
		WaitlistCapacity: rapid.SampledFrom([]*int{nil, nil, nil, new(1), new(0)}).Draw(t, "waitlist"),
		Meetings:         []enrollment.Meeting{{Days: days, Start: hours[0], End: hours[1], From: dates[0], Until: dates[1]}},
	}
}

// machine drives the ledger and the model together, and plays Postgres.
type machine struct {
	model
	f        *fixture
	seen     map[string]int
	rows     map[enrollment.Pair]enrollment.Row
	log      []*enrollment.Change
	journal  []*enrollment.Change
	accepted []ledger.Request
	keys     int
}

func (m *machine) request(t *rapid.T) {
	m.keys++
	r := add(anyCourse.Draw(t, "course"), anyUser.Draw(t, "user"), fmt.Sprint(m.keys))
	staff := seldom.Draw(t, "staff")
	r.Drop = rapid.IntRange(0, 3).Draw(t, "drop") == 3
	if staff {
		r.ActorID, r.Cause = "admin", enrollment.ByStaff
	} else if replaces := anyCourse.Draw(t, "replaces"); !r.Drop {
		r.Waitlist = !seldom.Draw(t, "won't wait")
		if replaces != r.CourseID && (m.confirmed[pair(replaces, r.UserID)] || seldom.Draw(t, "not held")) {
			r.Replaces = replaces
		}
	}
	status, code := m.add(r.Pair, r.Replaces, r.Waitlist, staff)
	if r.Drop {
		status, code = m.drop(r.Pair, staff)
	}
	if m.removed[r.UserID] && !staff {
		status, code = "", enrollment.Unauthenticated
	} else if m.removed[r.UserID] && !r.Drop {
		status, code = "", enrollment.UserNotFound
	}
	decision, promotions := m.f.admit(t, r)
	require.Equal(t, code, codeOf(decision))
	m.seen[string(status)+string(code)]++
	if code == "" {
		require.Equal(t, status, decision.Change.Status)
		m.accepted = append(m.accepted, r)
		m.made(decision.Change)
	}
	m.promoted(t, promotions)
}

func (m *machine) made(c *enrollment.Change) {
	m.apply(c)
	m.log = append(m.log, c)
}

// promoted lets the ledger choose which course to fill first, and nothing else.
func (m *machine) promoted(t *rapid.T, promotions []*enrollment.Change) {
	for _, c := range promotions {
		first, owed := m.due(c.CourseID)
		require.True(t, owed, "%s was promoted in %s, where nobody is due", c.UserID, c.CourseID)
		require.Equal(t, first, waiter{c.UserID, c.Replaces})
		m.made(c)
		m.seen["promotion"]++
		if c.Replaces != "" {
			m.seen["swap at promotion"]++
		}
	}
}

func (m *machine) retry(t *rapid.T) {
	if len(m.accepted) == 0 {
		return
	}
	r := rapid.SampledFrom(m.accepted).Draw(t, "request")
	if !m.removed[r.ActorID] {
		decision, _ := m.f.admit(t, r)
		require.Equal(t, enrollment.DuplicateRequest, codeOf(decision))
	}
}

// persist commits any one change of the log, since the log may reorder them.
func (m *machine) persist(t *rapid.T) {
	if len(m.log) == 0 {
		return
	}
	settled, err := m.f.Settle(t.Context(), m.store(rapid.IntRange(0, len(m.log)-1).Draw(t, "record")))
	require.NoError(t, err)
	m.promoted(t, settled.Promotions)
}

func (m *machine) store(i int) map[enrollment.Pair]enrollment.Row {
	c, rows := m.log[i], map[enrollment.Pair]enrollment.Row{}
	m.log, m.journal = slices.Delete(m.log, i, i+1), append(m.journal, c)
	for _, move := range c.Moves() {
		if m.rows[move.Pair].Admits(c.Stamp) {
			m.rows[move.Pair] = c.RowAfter(move)
		}
		rows[move.Pair] = m.rows[move.Pair]
	}
	m.commit(c)
	return rows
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
		c := drawCourse(t, anyCourse.Draw(t, "course"))
		_, overfull, err := m.f.Shrink(t.Context(), []ledger.Entry{ledger.CourseEntry(c, m.f.revise())})
		require.NoError(t, err)
		require.Equal(t, m.held(c.ID) > c.Capacity, len(overfull) > 0)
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
		m.f.put(t, ledger.Terms, ledger.TermEntry(m.term, m.f.revise()))
	case 5:
		m.removed[user] = seldom.Draw(t, "removed")
		m.f.put(t, ledger.Users, m.f.student(user, !m.removed[user]))
	case 6:
		m.seen["rebuild"]++
		m.rebuild(t)
	}
	m.promoted(t, m.f.fill(t))
}

func (m *machine) rebuild(t *rapid.T) {
	for len(m.log) > 0 {
		m.store(0)
	}
	m.f.rebuild(t, func(w ledger.Loader) {
		for _, c := range m.courses {
			m.f.put(t, ledger.Courses, ledger.CourseEntry(c, 1))
		}
		for _, id := range userIDs {
			m.f.put(t, ledger.Users, m.f.student(id, !m.removed[id]))
		}
		for _, s := range m.standings {
			m.f.put(t, ledger.Standings, ledger.StandingEntry(s, 1))
		}
		m.f.put(t, ledger.Terms, ledger.TermEntry(m.term, 1))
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
	for _, id := range courseIDs {
		require.Equal(t, m.held(id), held[id], "seats held in %s", id)
		require.LessOrEqual(t, held[id], m.courses[id].Capacity)
		w, owed := m.due(id)
		require.False(t, owed, "%s is owed a seat in %s", w.user, id)
	}
	for p, row := range m.rows {
		require.True(t, row.Status != enrollment.Confirmed || m.holders[p], "Postgres has %v, who holds no seat", p)
	}
	for _, user := range userIDs {
		places, err := m.f.Places(t.Context(), user)
		require.NoError(t, err)
		got, want := map[string]string{}, map[string]string{}
		for _, place := range places {
			got[place.CourseID] = fmt.Sprint(place.Status == enrollment.Confirmed, place.Position, place.Pending)
		}
		for id := range maps.Keys(m.courses) {
			if p := pair(id, user); m.confirmed[p] || m.position(p) > 0 || m.pending[p] != nil {
				want[id] = fmt.Sprint(m.confirmed[p], m.position(p), m.pending[p] != nil)
			}
		}
		require.Equal(t, want, got, "confirmed, position and pending of %s", user)
	}
}
