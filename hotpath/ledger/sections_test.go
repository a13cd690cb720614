package ledger_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// withSections has the lecture LEC, its labs LAB1 and LAB2 with one seat each, and X and Y in a pool of one seat.
func withSections(t *testing.T, lectureSeats int) *fixture {
	t.Helper()
	f := open(t, 1, "ann", "bob", "cat", "dan")
	f.put(t, ledger.Pools, ledger.PoolEntry(enrollment.Pool{ID: "P", Capacity: 1}, f.revise()))
	for _, c := range []enrollment.Course{
		{ID: "LEC", Capacity: lectureSeats, Code: "CS 1", Component: "LEC", Needs: []string{"LAB"}},
		{ID: "LAB1", Capacity: 1, Code: "CS 1", Component: "LAB", Needs: []string{"LEC"}},
		{ID: "LAB2", Capacity: 1, Code: "CS 1", Component: "LAB", Needs: []string{"LEC"}},
		{ID: "X", Capacity: 5, PoolID: "P"},
		{ID: "Y", Capacity: 5, PoolID: "P"},
	} {
		c.Active, c.TermID = true, "T"
		f.put(t, ledger.Courses, ledger.CourseEntry(c, f.revise()))
	}
	return f
}

func want(userID, courseID string, with ...string) *ledger.Request {
	return request(userID, "", rules.Item{CourseID: courseID, With: with, Waitlist: true})
}

func drop(userID, courseID string) *ledger.Request {
	return request(userID, "", rules.Item{CourseID: courseID, Drop: true})
}

func TestAPoolsSeatGoesToTheEarliestOfAllItsLists(t *testing.T) {
	f := withSections(t, 1)
	f.accept(t, want("ann", "X"))
	f.accept(t, want("bob", "Y"))
	f.accept(t, want("cat", "X"))
	f.settle(t, f.accept(t, drop("ann", "X")))
	require.Equal(t, owed, f.code(t, add("X", "dan", "")))

	filled, err := f.Fill(t.Context(), "X")
	require.NoError(t, err)
	assert.Equal(t, []string{"bob"}, usersOf(filled.Promotions))
	assert.Empty(t, f.fill(t))
}

func TestASwapWithinAFullPoolLetsNobodyIn(t *testing.T) {
	f := withSections(t, 1)
	f.settle(t, f.accept(t, want("ann", "X")))
	f.accept(t, want("bob", "X"))
	swap := f.accept(t, request("ann", "", rules.Item{CourseID: "Y", Replaces: "X"}))
	assert.Empty(t, f.fill(t))
	f.settle(t, swap)
	assert.Empty(t, f.fill(t))
	f.settle(t, f.accept(t, drop("ann", "Y")))
	assert.Equal(t, []string{"bob"}, usersOf(f.fill(t)))
}

func TestAWaitingSwapWithinAFullPoolNeedsOnlyItsCoursesSeat(t *testing.T) {
	f := withSections(t, 1)
	resizeY := func(capacity int) {
		f.put(t, ledger.Courses, ledger.CourseEntry(enrollment.Course{ID: "Y", Capacity: capacity, PoolID: "P", Active: true, TermID: "T"}, f.revise()))
	}
	resizeY(0)
	f.accept(t, want("ann", "X"))
	f.accept(t, want("bob", "Y"))
	f.accept(t, request("ann", "", rules.Item{CourseID: "Y", Replaces: "X", Waitlist: true}))
	resizeY(2)
	promotions := f.fill(t)
	require.Equal(t, []string{"ann"}, usersOf(promotions))

	f.settle(t, promotions[0].Change)
	f.settle(t, f.accept(t, drop("ann", "Y")))
	assert.Equal(t, []string{"bob"}, usersOf(f.fill(t)))
}

func TestWhoeverWaitsForASetIsLookedAtWhenAnyPartFreesASeat(t *testing.T) {
	f := withSections(t, 2)
	f.accept(t, want("ann", "LEC", "LAB1"))
	f.accept(t, want("bob", "LEC", "LAB1"))
	// The lecture's free seat is not bob's while he lacks a lab.
	require.Equal(t, enrollment.Confirmed, f.accept(t, want("cat", "LEC", "LAB2")).Moves[0].Status)
	f.accept(t, want("dan", "LEC", "LAB2"))

	// Now his lab has a seat, and the lecture none.
	f.put(t, ledger.Courses, ledger.CourseEntry(enrollment.Course{
		ID: "LAB1", Capacity: 2, Code: "CS 1", Component: "LAB", Needs: []string{"LEC"}, Active: true, TermID: "T",
	}, f.revise()))
	assert.Empty(t, f.fill(t))
	assert.Equal(t, 1, f.held(t, "LAB1"))

	f.settle(t, f.accept(t, drop("cat", "LAB2")))
	promotions := f.fill(t)
	require.Equal(t, []string{"bob"}, usersOf(promotions))
	assert.Len(t, promotions[0].Moves, 2)
}

func TestAnArchivedTermLeavesTheLedgerAndComesBack(t *testing.T) {
	f := withSections(t, 1)
	change := f.accept(t, want("ann", "X"))
	f.setTerm(t, enrollment.Term{State: enrollment.Archiving})
	pending, _, err := f.PendingIn(t.Context(), "T")
	require.NoError(t, err)
	assert.Equal(t, 1, pending)
	require.Error(t, f.Evict(t.Context(), "T", []string{"ann"}), "Postgres may still need the seat")

	f.settle(t, change)
	f.setTerm(t, enrollment.Term{State: enrollment.Archived})
	require.NoError(t, f.Evict(t.Context(), "T", []string{"ann"}))
	assert.Zero(t, f.held(t, "X"))
	assert.Zero(t, f.raw.HLen(t.Context(), "registrar:schedules").Val())

	rows := []enrollment.PairRow{{Pair: pair("X", "ann"), Row: change.RowAfter(change.Moves[0])}}
	require.Error(t, f.Restore(t.Context(), "T", rows))
	f.setTerm(t, enrollment.Term{State: enrollment.Restoring})
	for range 2 {
		require.NoError(t, f.Restore(t.Context(), "T", rows))
	}
	f.setTerm(t, enrollment.Term{})
	assert.Equal(t, enrollment.CourseFull, f.code(t, add("Y", "bob", "")))
	assert.Empty(t, f.miscounts(t, "ann"))
}
