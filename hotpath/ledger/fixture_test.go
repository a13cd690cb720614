package ledger_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/tests/teststore"
)

// tester is a *testing.T or a *rapid.T.
type tester interface {
	require.TestingT
	Context() context.Context
}

type fixture struct {
	*ledger.Ledger
	server   *localstack.Redis
	epoch    int64
	revision int64
	bucket   ledger.Bucket
}

func newFixture(tb testing.TB) *fixture {
	tb.Helper()
	server := teststore.RedisServer(tb)
	l, err := ledger.New(server.URL)
	require.NoError(tb, err)
	tb.Cleanup(l.Disconnect)
	return &fixture{Ledger: l, server: server, revision: 1, bucket: ledger.Bucket{PerSecond: 5, Burst: 10}}
}

// open returns an open ledger with one course, A, and the given students.
func open(t *testing.T, capacity int, students ...string) *fixture {
	t.Helper()
	f := newFixture(t)
	f.rebuild(t, func(ledger.Loader) {})
	f.put(t, ledger.Courses, f.course("A", capacity))
	var entries []ledger.Entry
	for _, id := range students {
		entries = append(entries, f.student(id, true))
	}
	f.put(t, ledger.Users, entries...)
	return f
}

func (f *fixture) revise() int64 {
	f.revision++
	return f.revision
}

func (f *fixture) course(id string, capacity int) ledger.Entry {
	return ledger.CourseEntry(enrollment.Course{ID: id, Capacity: capacity, Active: true, TermID: "T"}, f.revise())
}

func (f *fixture) student(id string, active bool) ledger.Entry {
	return ledger.UserEntry(enrollment.User{ID: id, Role: enrollment.Student, Active: active}, f.revise())
}

func (f *fixture) put(t tester, kind ledger.Kind, entries ...ledger.Entry) {
	require.NoError(t, f.Put(t.Context(), kind, entries))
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

func (f *fixture) admit(t tester, r ledger.Request) (ledger.Decision, []*enrollment.Change) {
	decisions, promotions, err := f.Admit(t.Context(), f.epoch, f.bucket, []*ledger.Encoded{r.Encode()})
	require.NoError(t, err)
	return decisions[0], promotions
}

func (f *fixture) code(t tester, r ledger.Request) enrollment.Code {
	decision, _ := f.admit(t, r)
	return codeOf(decision)
}

func (f *fixture) fill(t tester) (promotions []*enrollment.Change) {
	for {
		filled, err := f.Fill(t.Context())
		require.NoError(t, err)
		if promotions = append(promotions, filled.Promotions...); filled.Unfilled == 0 {
			return promotions
		}
	}
}

func pair(courseID, userID string) enrollment.Pair {
	return enrollment.Pair{CourseID: courseID, UserID: userID}
}

func add(courseID, userID, key string) ledger.Request {
	return ledger.Request{Pair: pair(courseID, userID), ActorID: userID, Cause: enrollment.ByStudent, Key: key}
}

func dropA(userID, key string) ledger.Request {
	r := add("A", userID, key)
	r.Drop = true
	return r
}

func codeOf(d ledger.Decision) enrollment.Code {
	if refusal, ok := errors.AsType[*enrollment.Refusal](d.Err); ok {
		return refusal.Code
	}
	if errors.Is(d.Err, ledger.ErrBusy) {
		return busy
	}
	if d.Err != nil {
		return enrollment.Code(d.Err.Error())
	}
	return ""
}
