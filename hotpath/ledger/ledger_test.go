package ledger_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

func TestALongWaitlistIsServedInSteps(t *testing.T) {
	const waiting = 2000
	students := []string{"newcomer"}
	var joins []*ledger.Request
	var holds []ledger.Entry
	for i := range waiting {
		id := fmt.Sprint("u", i)
		students, joins = append(students, id), append(joins, joinA(id))
		holds = append(holds, ledger.StandingEntry(enrollment.Standing{TermID: "T", UserID: id, Hold: "fees"}, 1))
	}
	f := open(t, 0, students...)
	for batch := range slices.Chunk(joins, ledger.MaxBatch) {
		f.decide(t, batch...)()
	}
	f.put(t, ledger.Standings, holds[:waiting-1]...)
	f.put(t, ledger.Courses, f.course("A", 2))
	takePassOvers := func() (n int) {
		require.NoError(t, f.TakePassOvers(t.Context(), func(passOvers []ledger.PassOver) error {
			n += len(passOvers)
			return nil
		}))
		return n
	}

	require.Equal(t, owed, f.code(t, add("A", "newcomer", "k")))
	require.Empty(t, planFill(t, f)())
	firstStep := takePassOvers()
	require.InDelta(t, 50, firstStep, 49, "one step looks at a bounded number of students")
	require.Equal(t, students[waiting:], usersOf(f.fill(t)))
	require.Equal(t, accepted, f.code(t, add("A", "newcomer", "k")), "nobody else qualifies, so the seat is open to all")
	require.Equal(t, waiting-1, firstStep+takePassOvers())

	f.put(t, ledger.Courses, f.course("A", 3))
	require.Empty(t, f.fill(t))
	require.Zero(t, takePassOvers(), "each is told once")
	f.setHold(t, students[waiting-1], "")
	require.Equal(t, students[waiting-1:waiting], planFill(t, f)(), "only the student whose hold was lifted is looked at again")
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
	require.NoError(t, f.raw.Save(t.Context()).Err())
	f.server.Kill()
	require.NoError(t, f.server.Restart(t.Context()))

	restored, err := f.CountEntries(t.Context(), ledger.Courses)
	require.NoError(t, err)
	require.Equal(t, 2, restored)
	_, _, err = f.Admit(t.Context(), f.epoch, nil)
	require.ErrorIs(t, err, ledger.ErrClosed)
}

func TestAWipeLeavesOtherKeysAlone(t *testing.T) {
	f := open(t, 1, "u")
	require.NoError(t, f.raw.Set(t.Context(), "someone-else", "1", 0).Err())
	f.rebuild(t, func(ledger.Loader) {})
	require.Equal(t, "1", f.raw.Get(t.Context(), "someone-else").Val())
	require.Equal(t, enrollment.Unauthenticated, f.code(t, add("A", "u", "k")))
}

func TestADamagedScheduleFailsOnlyItsOwnRequests(t *testing.T) {
	f := open(t, 1, "u", "v")
	require.NoError(t, f.raw.HSet(t.Context(), "registrar:schedules", "T\x1fu", "0\x1ejunk").Err())
	decisions := f.decide(t, add("A", "u", "1"), add("B", "v", "2"))()
	require.ErrorIs(t, decisions[0].Err, ledger.ErrDamaged)
	require.NoError(t, decisions[1].Err)
}

func TestAParkedChangeKeepsItsSeatThroughARebuildUntilPurged(t *testing.T) {
	f := open(t, 1, "u", "v")
	parked := f.admit(t, add("A", "u", "k"))
	f.rebuild(t, func(w ledger.Loader) {
		require.NoError(t, w.Entries(t.Context(), ledger.Courses, []ledger.Entry{f.course("A", 1)}))
		f.put(t, ledger.Users, f.student("v", true))
		require.NoError(t, w.Parked(t.Context(), []*enrollment.Change{parked.Change}, map[enrollment.Pair]enrollment.Row{pair("A", "u"): {}}))
	})
	require.Equal(t, enrollment.CourseFull, f.code(t, add("A", "v", "1")))

	_, _, err := f.Settle(t.Context(), map[enrollment.Pair]enrollment.Row{pair("A", "u"): {Voided: parked.Stamp}}, []enrollment.Stamp{parked.Stamp})
	require.NoError(t, err)
	require.Empty(t, f.code(t, add("A", "v", "2")))
}

func TestAnOlderRevisionNeverWins(t *testing.T) {
	f := open(t, 0, "u")
	older, newer := f.course("A", 1), f.course("A", 0)
	f.put(t, ledger.Courses, newer, older)
	require.Equal(t, enrollment.CourseFull, f.code(t, add("A", "u", "k")))
}

func TestRepeatingADropDoesNotHoldItsSeat(t *testing.T) {
	f := open(t, 1, "u")
	f.accept(t, add("A", "u", ""))
	first, second := f.accept(t, dropA("u", "1")), f.accept(t, dropA("u", "2"))
	for _, drop := range []*enrollment.Change{first, first, second} {
		f.settle(t, drop)
		require.Zero(t, f.held(t, "A"))
	}
}

func TestAnOldDropDoesNotFreeASeatThatWasTakenBack(t *testing.T) {
	f := open(t, 1, "u")
	f.accept(t, add("A", "u", ""))
	drop := f.accept(t, dropA("u", ""))
	f.accept(t, add("A", "u", ""))
	f.accept(t, dropA("u", ""))
	f.settle(t, drop)
	require.Equal(t, 1, f.held(t, "A"), "Postgres may yet apply the second add")
}

func TestACourseTakesItsCreditsAlongToAnotherTerm(t *testing.T) {
	f := open(t, 1, "u")
	f.setTerm(t, enrollment.Term{MaxCredits: new(3.0)})
	f.put(t, ledger.Courses, ledger.CourseEntry(enrollment.Course{ID: "C", Capacity: 1, Active: true, TermID: "other", Credits: 3}, f.revise()))
	f.accept(t, add("C", "u", ""))
	f.put(t, ledger.Courses, f.course("C", 1))
	require.Equal(t, enrollment.CreditLimit, f.code(t, add("A", "u", "")))
	require.Equal(t, enrollment.AlreadyEnrolled, f.code(t, add("C", "u", "")))
}

func TestACensusFindsACounterThatIsOff(t *testing.T) {
	f := open(t, 2, "u")
	f.accept(t, add("A", "u", ""))
	require.Empty(t, f.miscounts(t, "u"))
	require.NoError(t, f.raw.HIncrBy(t.Context(), "registrar:counters", "seats:A", 1).Err())
	require.Equal(t, []string{`"seats:A": the ledger counts 2, and its schedules have 1`}, f.miscounts(t, "u"))
}

func TestALedgerOfALaterFormatIsLeftAlone(t *testing.T) {
	f := open(t, 1, "u")
	require.NoError(t, f.raw.HSet(t.Context(), "registrar:ledger", "format", enrollment.Format+1).Err())
	_, _, err := f.Admit(t.Context(), f.epoch, []*ledger.Request{add("A", "u", "")})
	require.ErrorIs(t, err, ledger.ErrOutdated)
	_, err = f.Close(t.Context())
	require.ErrorIs(t, err, ledger.ErrOutdated)
}

func TestADefectInAScriptIsNoOutage(t *testing.T) {
	f := open(t, 1, "u")
	ledger.PlantBug(t, "counts[a] < b", "counts.missing < b")
	_, _, err := f.Admit(t.Context(), f.epoch, []*ledger.Request{add("A", "u", "")})
	require.ErrorIs(t, err, ledger.ErrScript)
	f.server.Kill()
	_, err = f.Status(t.Context())
	require.ErrorIs(t, err, ledger.ErrNoAnswer)
}
