package ledger_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
	"registrar/tests/teststore"
)

// tester is a *testing.T or a *rapid.T.
type tester interface {
	require.TestingT
	Context() context.Context
}

var (
	past   = new(time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC))
	future = new(time.Date(2201, 1, 1, 0, 0, 0, 0, time.UTC))
)

type fixture struct {
	*ledger.Ledger
	server   *localstack.Redis
	raw      *redis.Client
	epoch    int64
	revision int64
}

func newFixture(tb testing.TB) *fixture {
	tb.Helper()
	f := (&fixture{server: teststore.RedisServer(tb), revision: 1}).process(tb)
	options, err := redis.ParseURL(f.server.URL)
	require.NoError(tb, err)
	f.raw = redis.NewClient(options)
	tb.Cleanup(func() { _ = f.raw.Close() })
	return f
}

// process returns another client of the same ledger, with its own copy of the catalog.
func (f *fixture) process(tb testing.TB) *fixture {
	tb.Helper()
	other := *f
	var err error
	other.Ledger, err = ledger.New(f.server.URL)
	require.NoError(tb, err)
	tb.Cleanup(other.Disconnect)
	return &other
}

// open returns an open ledger with the given students, and the courses A and B of three credits in term T.
func open(t *testing.T, capacity int, students ...string) *fixture {
	t.Helper()
	f := newFixture(t)
	f.reset(t, capacity, students...)
	return f
}

func (f *fixture) reset(t tester, capacity int, students ...string) {
	f.rebuild(t, func(w ledger.Loader) {
		require.NoError(t, w.Entries(t.Context(), ledger.Courses, []ledger.Entry{f.course("A", capacity), f.course("B", capacity)}))
		var entries []ledger.Entry
		for _, id := range students {
			entries = append(entries, f.student(id, true))
		}
		f.put(t, ledger.Users, entries...)
	})
}

func (f *fixture) revise() int64 {
	f.revision++
	return f.revision
}

func (f *fixture) course(id string, capacity int) ledger.Entry {
	return ledger.CourseEntry(enrollment.Course{ID: id, Capacity: capacity, Active: true, TermID: "T", Credits: 3}, f.revise())
}

func (f *fixture) student(id string, active bool) ledger.Entry {
	return ledger.UserEntry(enrollment.User{ID: id, Role: enrollment.Student, Active: active}, f.revise())
}

func (f *fixture) put(t tester, kind ledger.Kind, entries ...ledger.Entry) {
	require.NoError(t, f.Put(t.Context(), kind, entries))
}

func (f *fixture) setTerm(t tester, term enrollment.Term) {
	term.ID = "T"
	f.put(t, ledger.Terms, ledger.TermEntry(term, f.revise()))
}

func (f *fixture) setHold(t tester, userID, hold string) {
	f.put(t, ledger.Standings, ledger.StandingEntry(enrollment.Standing{TermID: "T", UserID: userID, Hold: hold}, f.revise()))
}

func (f *fixture) rebuild(t tester, load func(ledger.Loader)) {
	nonce, err := f.Close(t.Context())
	require.NoError(t, err)
	loader := f.Loader(nonce)
	require.NoError(t, loader.Wipe(t.Context()))
	f.put(t, ledger.Users, ledger.UserEntry(enrollment.User{ID: "admin", Role: enrollment.Admin, Active: true}, 1))
	load(loader)
	f.epoch++
	require.NoError(t, loader.Open(t.Context(), f.epoch))
}

// decide reads and decides now, and returns what commits.
func (f *fixture) decide(t tester, requests ...*ledger.Request) func() []ledger.Decision {
	commit, err := f.Decide(t.Context(), f.epoch, requests)
	require.NoError(t, err)
	return func() []ledger.Decision {
		decisions, _, err := commit(t.Context())
		require.NoError(t, err)
		return decisions
	}
}

func (f *fixture) admit(t tester, r *ledger.Request) ledger.Decision { return f.decide(t, r)()[0] }

func (f *fixture) code(t tester, r *ledger.Request) enrollment.Code { return codeOf(f.admit(t, r)) }

func (f *fixture) accept(t tester, r *ledger.Request) *enrollment.Change {
	decision := f.admit(t, r)
	require.NoError(t, decision.Err)
	return decision.Change
}

// settle acts as if Postgres had just applied the change.
func (f *fixture) settle(t tester, c *enrollment.Change) {
	rows := map[enrollment.Pair]enrollment.Row{}
	for _, move := range c.Moves {
		rows[c.Pair(move)] = c.RowAfter(move)
	}
	_, _, err := f.Settle(t.Context(), rows, []enrollment.Stamp{c.Stamp})
	require.NoError(t, err)
}

func (f *fixture) fill(t tester) (promotions []event.Record) {
	for {
		filled, err := f.Fill(t.Context())
		require.NoError(t, err)
		if promotions = append(promotions, filled.Promotions...); filled.Done {
			return promotions
		}
	}
}

func usersOf(records []event.Record) (userIDs []string) {
	for _, record := range records {
		userIDs = append(userIDs, record.UserID)
	}
	return userIDs
}

func (f *fixture) held(t tester, courseID string) int {
	held, err := f.Held(t.Context(), []string{courseID})
	require.NoError(t, err)
	return held[courseID]
}

func (f *fixture) miscounts(t tester, userIDs ...string) []string {
	census, err := f.StartCensus(t.Context(), f.epoch)
	require.NoError(t, err)
	_, err = census.Visit(t.Context(), userIDs)
	require.NoError(t, err)
	differences, err := census.Finish(t.Context())
	require.NoError(t, err)
	return differences
}

func pair(courseID, userID string) enrollment.Pair {
	return enrollment.Pair{CourseID: courseID, UserID: userID}
}

func request(userID, key string, items ...rules.Item) *ledger.Request {
	return &ledger.Request{
		Request: rules.Request{Items: items}, UserID: userID, ActorID: userID, Access: access.Students, Cause: enrollment.ByStudent, Key: key,
	}
}

func add(courseID, userID, key string) *ledger.Request {
	return request(userID, key, rules.Item{CourseID: courseID})
}

func joinA(userID string) *ledger.Request {
	return request(userID, "", rules.Item{CourseID: "A", Waitlist: true})
}

func dropA(userID, key string) *ledger.Request {
	return request(userID, key, rules.Item{CourseID: "A", Drop: true})
}

func byStaff(r *ledger.Request, waivers ...enrollment.Waiver) *ledger.Request {
	r.ActorID, r.Access, r.Cause, r.Waivers = "admin", access.Admins, enrollment.ByStaff, waivers
	return r
}

// metered charges a bucket that does not refill while a test runs.
func metered(r *ledger.Request, burst int) *ledger.Request {
	r.Bucket = ledger.Bucket{PerSecond: 0.001, Burst: burst}
	return r
}

const accepted, stale, owed enrollment.Code = "", "STALE", "OWED"

func codeOf(d ledger.Decision) enrollment.Code {
	switch refusal, refused := errors.AsType[*enrollment.Refusal](d.Err); {
	case errors.Is(d.Err, ledger.ErrStale):
		return stale
	case errors.Is(d.Err, rules.ErrOwed):
		return owed
	case refused:
		return refusal.Code
	case d.Err != nil:
		return enrollment.Code(d.Err.Error())
	}
	return accepted
}

func codesOf(decisions []ledger.Decision) (codes []enrollment.Code) {
	for _, decision := range decisions {
		codes = append(codes, codeOf(decision))
	}
	return codes
}
