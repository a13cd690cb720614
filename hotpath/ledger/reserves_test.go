package ledger_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

// keptOut has u1 and u2 wait for A, whose one seat is reserved until a moment that has just passed.
func keptOut(t *testing.T) (f *fixture, before time.Time) {
	t.Helper()
	// A slow machine may reach the end before both wait, and then starts again with a later one.
	for span := 200 * time.Millisecond; ; span *= 2 {
		f, before = open(t, 1, "u1", "u2", "u3"), time.Now()
		course := enrollment.Course{ID: "A", Capacity: 1, Active: true, TermID: "T"}
		course.Reserves = []enrollment.Reserve{{Tag: "X", Seats: 1, Until: new(before.Add(span))}}
		f.put(t, ledger.Courses, ledger.CourseEntry(course, f.revise()))
		f.admit(t, joinA("u1"))
		f.admit(t, joinA("u2"))
		promotions, refusal, late := f.fill(t), f.code(t, add("A", "u3", "")), f.decide(t, add("A", "u3", ""))
		if time.Since(before) >= span-time.Millisecond {
			continue
		}
		require.Empty(t, promotions)
		require.Equal(t, enrollment.SeatsReserved, refusal)
		<-time.After(time.Until(before.Add(span)))
		require.Equal(t, stale, codeOf(late()[0]), "a refusal ends with the reserve")
		return f, before
	}
}

func TestAnEndedReserveGoesToTheWaitlistWithNobodyAsking(t *testing.T) {
	t.Parallel()
	f, before := keptOut(t)
	noted, err := f.NoteEndedReserves(t.Context(), before)
	require.NoError(t, err)
	assert.Equal(t, []string{"u1"}, usersOf(f.fill(t)))
	assert.Empty(t, f.miscounts(t, "u1", "u2"))

	_, err = f.NoteEndedReserves(t.Context(), noted)
	require.NoError(t, err)
	status, err := f.Status(t.Context())
	require.NoError(t, err)
	assert.Zero(t, status.Due, "an end is noted once")
}

func TestANewcomerCannotGetAheadOfALateTimer(t *testing.T) {
	t.Parallel()
	f, _ := keptOut(t)
	assert.Equal(t, owed, f.code(t, add("A", "u3", "")))
	filled, err := f.Fill(t.Context(), "A")
	require.NoError(t, err)
	assert.Equal(t, owed, f.code(t, add("A", "u3", "")))
	assert.Equal(t, []string{"u1"}, usersOf(append(filled.Promotions, f.fill(t)...)))
	assert.Equal(t, enrollment.CourseFull, f.code(t, add("A", "u3", "")))
}

func TestProspectsGoByTheReservesOfTheCatalogAsItIs(t *testing.T) {
	t.Parallel()
	f := open(t, 1, "u1", "u2")
	reserve := func(capacity int) {
		course := enrollment.Course{ID: "A", Capacity: capacity, Active: true, TermID: "T"}
		course.Reserves = []enrollment.Reserve{{Tag: "X", Seats: 1}}
		f.put(t, ledger.Courses, ledger.CourseEntry(course, f.revise()))
	}
	eligible := func() bool {
		p, err := f.Prospects(t.Context(), "u2", func() ([]enrollment.Wish, error) { return nil, nil }, ledger.About{All: true})
		require.NoError(t, err)
		return p.Eligible("A")
	}
	reserve(2)
	assert.True(t, eligible())
	f.accept(t, add("A", "u1", ""))
	for range 300 { // Most of these are a crowd's, and share a reading.
		require.False(t, eligible(), "the seat that is left is reserved")
	}
	reserve(3)
	assert.True(t, eligible())
}
