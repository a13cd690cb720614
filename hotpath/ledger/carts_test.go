package ledger_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// checkout is by u1, and always has the same key.
func checkout(courseIDs ...string) *ledger.Request {
	r := request("u1", "k")
	r.Checkout = &rules.Checkout{}
	for _, id := range courseIDs {
		r.Checkout.Wishes = append(r.Checkout.Wishes, enrollment.Wish{Choice: enrollment.Choice{CourseID: id}})
	}
	return r
}

func TestARetriedCheckoutLearnsEveryOutcomeEvenAfterARebuild(t *testing.T) {
	t.Parallel()
	f := open(t, 1, "u1", "u2")
	f.accept(t, add("B", "u2", ""))
	first := f.admit(t, metered(checkout("A", "B", "NONE"), 2))
	require.NoError(t, first.Err)
	want := []enrollment.Outcome{
		{Status: enrollment.Confirmed}, {Reasons: []enrollment.Reason{{Code: enrollment.CourseFull}}}, {Reasons: []enrollment.Reason{{Code: enrollment.CourseNotFound}}},
	}
	retry := f.admit(t, metered(checkout("A", "B", "NONE"), 2))
	assert.Equal(t, enrollment.DuplicateRequest, codeOf(retry), "three items took one token")
	assert.Equal(t, want, retry.Outcomes)
	assert.Equal(t, first.Bytes, retry.Bytes, "it is produced again while it is pending")
	assert.Equal(t, enrollment.KeyReused, f.code(t, checkout("B", "A", "NONE")))

	logged, err := event.DecodeChange(first.Bytes)
	require.NoError(t, err)
	f.rebuild(t, func(w ledger.Loader) {
		f.put(t, ledger.Users, f.student("u1", true))
		require.NoError(t, w.Keys(t.Context(), []*enrollment.Change{logged}))
	})
	assert.Equal(t, want, f.admit(t, checkout("A", "B", "NONE")).Outcomes)
}

func TestTheLargestRefusedCheckoutFitsItsKey(t *testing.T) {
	t.Parallel()
	f, cart := open(t, 0, "u1"), slices.Repeat([]string{"A"}, enrollment.MaxCartItems)
	assert.Equal(t, enrollment.NothingEnrolled, f.code(t, checkout(cart...)))
	f.admit(t, add("A", "u1", "later"))
	retry := f.admit(t, checkout(cart...))
	assert.Equal(t, enrollment.NothingEnrolled, retry.Err.(*enrollment.Refusal).Original) //nolint:errorlint // Never wrapped.
	assert.Equal(t, slices.Repeat([]enrollment.Outcome{{Reasons: []enrollment.Reason{{Code: enrollment.CourseFull}}}}, len(cart)), retry.Outcomes)
}

func TestASeatThatComesFreeDuringADrawWaitsForItsEnd(t *testing.T) {
	t.Parallel()
	f := open(t, 1, "u1", "u2", "u3")
	f.accept(t, add("A", "u1", ""))
	f.accept(t, joinA("u2"))
	early := f.decide(t, add("B", "u3", ""))
	f.setTerm(t, enrollment.Term{DrawID: "draw"})
	assert.Equal(t, stale, codeOf(early()[0]))
	f.settle(t, f.accept(t, dropA("u1", "")))
	assert.Empty(t, f.fill(t))
	assert.Equal(t, enrollment.DrawRunning, f.code(t, byStaff(add("A", "u3", ""), enrollment.WaiveWindow)))

	f.setTerm(t, enrollment.Term{})
	assert.Equal(t, []string{"u2"}, usersOf(f.fill(t)))
}
