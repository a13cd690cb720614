package ledger_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

func (f *fixture) raw(tb testing.TB) *redis.Client {
	tb.Helper()
	options, err := redis.ParseURL(f.server.URL)
	require.NoError(tb, err)
	client := redis.NewClient(options)
	tb.Cleanup(func() { _ = client.Close() })
	return client
}

func TestARetryGetsItsChangeUntilPostgresHasIt(t *testing.T) {
	f := open(t, 1, "u")
	first, _ := f.admit(t, add("A", "u", "k"))
	again, _ := f.admit(t, add("A", "u", "k"))
	require.Equal(t, enrollment.DuplicateRequest, codeOf(again))
	require.Equal(t, first.Change, again.Change)

	_, err := f.Settle(t.Context(), map[enrollment.Pair]enrollment.Row{pair("A", "u"): {Status: enrollment.Confirmed, Stamp: first.Change.Stamp}})
	require.NoError(t, err)
	again, _ = f.admit(t, add("A", "u", "k"))
	require.Equal(t, enrollment.DuplicateRequest, codeOf(again))
	require.Nil(t, again.Change)
	require.Equal(t, enrollment.KeyReused, f.code(t, dropA("u", "k")))
}

// Otherwise the add's key would never reach the journal, and could act again after a rebuild.
func TestARetryGetsItsChangeEvenAfterALaterOne(t *testing.T) {
	f := open(t, 1, "u")
	added, _ := f.admit(t, add("A", "u", "add"))
	dropped, _ := f.admit(t, dropA("u", "drop"))
	_, err := f.Settle(t.Context(), map[enrollment.Pair]enrollment.Row{pair("A", "u"): {Status: enrollment.Cancelled, Stamp: dropped.Change.Stamp}})
	require.NoError(t, err)

	again, _ := f.admit(t, add("A", "u", "add"))
	require.Equal(t, enrollment.DuplicateRequest, codeOf(again))
	require.Equal(t, added.Change, again.Change)
}

func TestARateLimitedRequestLeavesItsKeyUnused(t *testing.T) {
	f := open(t, 1, "u", "v")
	f.bucket = ledger.Bucket{PerSecond: 0.001, Burst: 2}
	metered := func(r ledger.Request) enrollment.Code {
		r.TakeToken = true
		return f.code(t, r)
	}
	require.Equal(t, enrollment.NotEnrolled, metered(dropA("u", "1")))
	require.Equal(t, enrollment.NotEnrolled, metered(dropA("u", "2")))
	require.Equal(t, enrollment.RateLimited, metered(add("A", "u", "3")))
	require.Equal(t, enrollment.NotEnrolled, metered(dropA("v", "1")), "buckets and keys are per user")

	cleared, err := f.Gate(t.Context(), ledger.Visit{UserID: "u", Enrolling: true, Bucket: f.bucket})
	require.NoError(t, err)
	require.ErrorContains(t, cleared[0].Err, "Too many requests", "a gateway of its own shares the bucket")
	require.Empty(t, f.code(t, add("A", "u", "3")))
}

func TestVisitsThatShareACallDrawOnTheirOwnBuckets(t *testing.T) {
	f := open(t, 1, "u", "v")
	visit := func(user, address string, enrolling bool) ledger.Visit {
		return ledger.Visit{UserID: user, Address: address, Enrolling: enrolling, Bucket: ledger.Bucket{PerSecond: 0.001, Burst: 1}}
	}
	cleared, err := f.Gate(t.Context(),
		visit("u", "here", true), visit("u", "here", true), visit("u", "here", false), visit("u", "there", false), visit("v", "here", true),
		visit("", "here", false), visit("made-up", "here", false), visit("made-up", "there", false))
	require.NoError(t, err)
	var got []string
	for _, c := range cleared {
		if c.Err != nil {
			require.ErrorContains(t, c.Err, "Too many requests")
			c.Actor.ID = "limited"
		}
		got = append(got, c.Actor.ID)
	}
	require.Equal(t, []string{"u", "limited", "u", "limited", "v", "", "limited", ""}, got)
}

func TestALongWaitlistIsScannedInSteps(t *testing.T) {
	const waiting = 5000
	students := []string{"newcomer"}
	var joins []*ledger.Encoded
	var holds []ledger.Entry
	for i := range waiting {
		id := fmt.Sprint("u", i)
		join := add("A", id, "")
		join.Waitlist = true
		students, joins = append(students, id), append(joins, join.Encode())
		holds = append(holds, ledger.StandingEntry(enrollment.Standing{TermID: "T", UserID: id, Hold: "fees"}, 1))
	}
	f := open(t, 0, students...)
	for batch := range slices.Chunk(joins, 250) {
		_, _, err := f.Admit(t.Context(), f.epoch, f.bucket, batch)
		require.NoError(t, err)
	}
	f.put(t, ledger.Standings, holds[:waiting-1]...)
	f.put(t, ledger.Courses, f.course("A", 2))

	require.Equal(t, busy, f.code(t, add("A", "newcomer", "k")))
	status, err := f.Status(t.Context())
	require.NoError(t, err)
	require.InDelta(t, 150, status.Passes, 149, "one call looks at a bounded number of students")

	promotions := f.fill(t)
	require.Len(t, promotions, 1)
	require.Equal(t, students[waiting], promotions[0].UserID)
	require.Empty(t, f.code(t, add("A", "newcomer", "k")), "nobody else qualifies, so the seat is open to all")

	countPasses := func() (n int) {
		require.NoError(t, f.TakePasses(t.Context(), func(passes []ledger.Pass) error {
			n += len(passes)
			return nil
		}))
		return n
	}
	require.Equal(t, waiting-1, countPasses())
	f.put(t, ledger.Courses, f.course("A", 3))
	require.Empty(t, f.fill(t))
	require.Zero(t, countPasses(), "each is told once")
}

func TestAnOldAttemptCannotLoadOrOpen(t *testing.T) {
	f := newFixture(t)
	old, err := f.Close(t.Context())
	require.NoError(t, err)
	f.rebuild(t, func(ledger.Loader) {})

	loader := f.Loader(old)
	require.ErrorContains(t, loader.Wipe(t.Context()), "OVERTAKEN")
	require.ErrorContains(t, loader.Entries(t.Context(), ledger.Courses, []ledger.Entry{f.course("A", 1)}), "OVERTAKEN")
	require.ErrorContains(t, loader.Open(t.Context(), 99), "OVERTAKEN")
}

func TestASnapshotComesBackClosed(t *testing.T) {
	f := open(t, 1, "u")
	require.NoError(t, f.raw(t).Save(t.Context()).Err())
	f.server.Kill()
	require.NoError(t, f.server.Restart(t.Context()))

	restored, err := f.CountEntries(t.Context(), ledger.Courses)
	require.NoError(t, err)
	require.Equal(t, 1, restored)
	_, _, err = f.Admit(t.Context(), f.epoch, f.bucket, nil)
	require.ErrorIs(t, err, ledger.ErrClosed)
}

func TestAWipeLeavesOtherKeysAlone(t *testing.T) {
	f := open(t, 1, "u")
	raw := f.raw(t)
	require.NoError(t, raw.Set(t.Context(), "someone-else", "1", 0).Err())
	f.rebuild(t, func(ledger.Loader) {})
	require.Equal(t, "1", raw.Get(t.Context(), "someone-else").Val())
	require.Equal(t, enrollment.Unauthenticated, f.code(t, add("A", "u", "k")))
}

func TestADamagedCourseFailsOnlyItsOwnRequests(t *testing.T) {
	f := open(t, 1, "u")
	f.put(t, ledger.Courses, f.course("B", 1))
	require.NoError(t, f.raw(t).Set(t.Context(), "registrar:holders:A", "junk", 0).Err())
	a, b := add("A", "u", "1"), add("B", "u", "2")
	decisions, _, err := f.Admit(t.Context(), f.epoch, f.bucket, []*ledger.Encoded{a.Encode(), b.Encode()})
	require.NoError(t, err)
	require.ErrorIs(t, decisions[0].Err, ledger.ErrDamaged)
	require.NoError(t, decisions[1].Err)
}

func TestAParkedChangeKeepsItsSeatThroughARebuildUntilPurged(t *testing.T) {
	f := open(t, 1, "u", "v")
	parked, _ := f.admit(t, add("A", "u", "k"))
	f.rebuild(t, func(w ledger.Loader) {
		f.put(t, ledger.Courses, f.course("A", 1))
		f.put(t, ledger.Users, f.student("v", true))
		require.NoError(t, w.Parked(t.Context(), []*enrollment.Change{parked.Change}, map[enrollment.Pair]enrollment.Row{pair("A", "u"): {}}))
	})
	require.Equal(t, enrollment.CourseFull, f.code(t, add("A", "v", "1")))

	_, err := f.Settle(t.Context(), map[enrollment.Pair]enrollment.Row{pair("A", "u"): {Voided: parked.Change.Stamp}})
	require.NoError(t, err)
	require.Empty(t, f.code(t, add("A", "v", "2")))
}

func TestAnOlderRevisionNeverWins(t *testing.T) {
	f := open(t, 0, "u")
	older, newer := f.course("A", 1), f.course("A", 0)
	f.put(t, ledger.Courses, newer, older)
	require.Equal(t, enrollment.CourseFull, f.code(t, add("A", "u", "k")))
}

func TestRequestsInOneCallSeeEachOther(t *testing.T) {
	f := open(t, 5, "u")
	f.bucket = ledger.Bucket{PerSecond: 0.001, Burst: 3}
	var batch []*ledger.Encoded
	for _, key := range []string{"1", "1", "2", "3"} {
		r := add("A", "u", key)
		r.TakeToken = true
		batch = append(batch, r.Encode())
	}
	decisions, _, err := f.Admit(t.Context(), f.epoch, f.bucket, batch)
	require.NoError(t, err)
	for i, want := range []enrollment.Code{"", enrollment.DuplicateRequest, enrollment.AlreadyEnrolled, enrollment.RateLimited} {
		require.Equal(t, want, codeOf(decisions[i]))
	}
	require.Equal(t, enrollment.Actor{ID: "u", Role: enrollment.Student}, decisions[0].Change.Actor)
}

func TestABucketFromAnotherClockOrRateStartsFull(t *testing.T) {
	f := open(t, 1, "u")
	r := dropA("u", "")
	r.TakeToken = true
	f.bucket = ledger.Bucket{PerSecond: 0.001, Burst: 1}
	require.Equal(t, enrollment.NotEnrolled, f.code(t, r))
	require.Equal(t, enrollment.RateLimited, f.code(t, r))
	f.bucket = ledger.Bucket{PerSecond: 5, Burst: 10}
	require.Equal(t, enrollment.NotEnrolled, f.code(t, r))
}
