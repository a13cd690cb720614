package ledger_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

func TestARetryGetsItsChangeUntilPostgresHasIt(t *testing.T) {
	f := open(t, 1, "u")
	first, again := f.admit(t, add("A", "u", "k")), f.admit(t, add("A", "u", "k"))
	require.Equal(t, enrollment.DuplicateRequest, codeOf(again))
	require.Equal(t, first.Record, again.Record)

	f.settle(t, first.Change)
	again = f.admit(t, add("A", "u", "k"))
	require.Equal(t, enrollment.DuplicateRequest, codeOf(again))
	require.Nil(t, again.Change)
	require.Equal(t, enrollment.KeyReused, f.code(t, dropA("u", "k")))
}

// Otherwise the add's key would never reach the journal, and could act again after a rebuild.
func TestARetryGetsItsChangeEvenAfterALaterOne(t *testing.T) {
	f := open(t, 1, "u")
	added := f.accept(t, add("A", "u", "add"))
	f.settle(t, f.accept(t, dropA("u", "drop")))

	again := f.admit(t, add("A", "u", "add"))
	require.Equal(t, enrollment.DuplicateRequest, codeOf(again))
	require.Equal(t, added, again.Change)
}

func TestOnlyTheNewestRefusalsKeepTheirKeys(t *testing.T) {
	f := open(t, 0, "u")
	refuse := func(from, to int) (bytes int64) {
		for i := from; i < to; i++ {
			require.Equal(t, enrollment.CourseFull, f.code(t, add("A", "u", fmt.Sprint(i))))
		}
		return f.raw.HStrLen(t.Context(), "registrar:refusals", "u").Val()
	}
	const total = 3 * ledger.MaxRefusals
	full := refuse(0, ledger.MaxRefusals)
	require.Positive(t, full)
	require.Equal(t, full, refuse(ledger.MaxRefusals, total))

	oldest := f.admit(t, add("A", "u", fmt.Sprint(total-ledger.MaxRefusals)))
	require.Equal(t, &enrollment.Refusal{Code: enrollment.DuplicateRequest, Message: oldest.Err.Error(), Original: enrollment.CourseFull}, oldest.Err)
	require.Equal(t, enrollment.CourseFull, f.code(t, add("A", "u", fmt.Sprint(total-ledger.MaxRefusals-1))))
}

func TestAKeyLastsADay(t *testing.T) {
	f := open(t, 2, "u")
	young, old := f.accept(t, add("A", "u", "young")), f.accept(t, add("B", "u", "old"))
	young.Time, old.Time = young.Time.Add(time.Hour-ledger.KeyLifetime), old.Time.Add(-ledger.KeyLifetime)
	f.rebuild(t, func(w ledger.Loader) {
		f.put(t, ledger.Courses, f.course("A", 2), f.course("B", 2))
		f.put(t, ledger.Users, f.student("u", true))
		require.NoError(t, w.Keys(t.Context(), []*enrollment.Change{old, young}))
	})
	require.Equal(t, enrollment.DuplicateRequest, f.code(t, add("A", "u", "young")))
	require.Equal(t, accepted, f.code(t, add("B", "u", "old")))

	// Keys are kept in two generations, and a new one starts each day.
	nextDay := func() {
		require.NoError(t, f.raw.HIncrBy(t.Context(), "registrar:ledger", "keysSince", -int64(ledger.KeyLifetime.Seconds())).Err())
		require.Equal(t, enrollment.NotEnrolled, f.code(t, dropA("u", "")))
	}
	nextDay()
	require.Equal(t, enrollment.DuplicateRequest, f.code(t, add("B", "u", "old")))
	nextDay()
	require.Zero(t, f.raw.Exists(t.Context(), "registrar:keys", "registrar:keys:old").Val())
}

func TestARateLimitedRequestLeavesItsKeyUnused(t *testing.T) {
	f := open(t, 1, "u", "v")
	require.Equal(t, enrollment.NotEnrolled, f.code(t, metered(dropA("u", "1"), 2)))
	require.Equal(t, enrollment.NotEnrolled, f.code(t, metered(dropA("u", "2"), 2)))
	require.Equal(t, enrollment.RateLimited, f.code(t, metered(add("A", "u", "3"), 2)))
	require.Equal(t, enrollment.NotEnrolled, f.code(t, metered(dropA("v", "1"), 2)), "buckets and keys are per user")
	require.Equal(t, accepted, f.code(t, add("A", "u", "3")))
}

func TestRequestsOfOneStudentTakeTurnsAndPayOnce(t *testing.T) {
	f := open(t, 5, "u")
	var batch []*ledger.Request
	for _, key := range []string{"1", "1", "2", "3"} {
		batch = append(batch, metered(add("A", "u", key), 3))
	}
	first := f.decide(t, batch...)()
	require.Equal(t, []enrollment.Code{accepted, stale, stale, enrollment.RateLimited}, codesOf(first))
	require.Equal(t, enrollment.Actor{ID: "u", Role: enrollment.Student}, first[0].Actor)
	require.Equal(t, []enrollment.Code{enrollment.DuplicateRequest, enrollment.AlreadyEnrolled}, codesOf(f.decide(t, batch[1:3]...)()))
}

func TestABucketFromAnotherClockOrRateStartsFull(t *testing.T) {
	f := open(t, 1, "u")
	require.Equal(t, enrollment.NotEnrolled, f.code(t, metered(dropA("u", ""), 1)))
	require.Equal(t, enrollment.RateLimited, f.code(t, metered(dropA("u", ""), 1)))
	r := dropA("u", "")
	r.Bucket = ledger.Bucket{PerSecond: 5, Burst: 10}
	require.Equal(t, enrollment.NotEnrolled, f.code(t, r))
}

func TestVisitsThatShareACallDrawOnTheirOwnBuckets(t *testing.T) {
	f := open(t, 1, "u", "v")
	visit := func(user, address string) ledger.Visit {
		return ledger.Visit{UserID: user, Address: address, Bucket: ledger.Bucket{PerSecond: 0.001, Burst: 1}}
	}
	require.Equal(t, accepted, f.code(t, metered(add("A", "u", ""), 1)))
	cleared, err := f.Gate(t.Context(), []ledger.Visit{
		visit("u", "here"), visit("u", "there"), visit("v", "here"), visit("", "here"), visit("made-up", "here"), visit("made-up", "there"),
	})
	require.NoError(t, err)
	var got []string
	for _, c := range cleared {
		if c.Err != nil {
			require.ErrorContains(t, c.Err, "Too many requests")
			c.Actor.ID = "limited"
		}
		got = append(got, c.Actor.ID)
	}
	require.Equal(t, []string{"u", "limited", "v", "", "limited", ""}, got)
}
