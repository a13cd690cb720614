package ledger_test

import (
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

// A race puts something between a read and its commit. It starts with one seat in each of A and B.
type race func(t tester, f *fixture)

// overtaken checks that a request is stale after something lands in its window, and what it gets next.
func overtaken(t tester, f *fixture, r *ledger.Request, meanwhile func(), next enrollment.Code) {
	commit := f.decide(t, r)
	meanwhile()
	require.Equal(t, stale, codeOf(commit()[0]))
	require.Equal(t, next, f.code(t, r), "a stale plan stores no key")
}

// waitBehindHold leaves A with a free seat, for which u waits and has been passed over.
func waitBehindHold(t tester, f *fixture) {
	f.accept(t, add("A", "w", ""))
	f.accept(t, joinA("u"))
	f.setHold(t, "u", "fees")
	f.settle(t, f.accept(t, dropA("w", "")))
	require.Empty(t, f.fill(t))
}

func planFill(t tester, f *fixture) func() []string {
	commit, err := f.PlanFill(t.Context(), "A")
	require.NoError(t, err)
	return func() []string {
		filled, err := commit(t.Context())
		require.NoError(t, err)
		return usersOf(filled.Promotions)
	}
}

// checks lists each check of the commit script, a bug that disables it, and the races that must then fail.
var checks = []struct {
	name, right, wrong string
	races              map[string]race
}{
	{"epoch", "epoch ~= tonumber(ARGV[1])", "not epoch", map[string]race{
		"a rebuild": func(t tester, f *fixture) {
			commit, err := f.Decide(t.Context(), f.epoch, []*ledger.Request{add("A", "u", "k")})
			require.NoError(t, err)
			f.reset(t, 0, "u")
			_, _, err = commit(t.Context())
			require.ErrorIs(t, err, ledger.ErrClosed)
		},
	}},
	{"student", "versions[a] == b", "true", map[string]race{
		"another add at the credit limit": func(t tester, f *fixture) {
			f.setTerm(t, enrollment.Term{MaxCredits: new(3.0)})
			overtaken(t, f, add("A", "u", "1"), func() { f.accept(t, add("B", "u", "2")) }, enrollment.CreditLimit)
		},
		"a hold": func(t tester, f *fixture) {
			overtaken(t, f, add("A", "u", "k"), func() { f.setHold(t, "u", "fees") }, enrollment.OnHold)
		},
		"the removal of who asks": func(t tester, f *fixture) {
			overtaken(t, f, byStaff(add("A", "u", "k")), func() { f.put(t, ledger.Users, f.student("admin", false)) }, enrollment.Unauthenticated)
		},
		"a hold lifted while fill passes the student over": func(t tester, f *fixture) {
			waitBehindHold(t, f)
			f.setHold(t, "u", "other fees")
			commit := planFill(t, f)
			f.setHold(t, "u", "")
			require.Empty(t, commit())
			require.Equal(t, []string{"u"}, usersOf(f.fill(t)))
		},
	}},
	{"catalog", "not sameCatalog", "false", map[string]race{
		"a closing": func(t tester, f *fixture) {
			overtaken(t, f, add("A", "u", "k"), func() { f.setTerm(t, enrollment.Term{ClosesAt: past}) }, enrollment.RegistrationClosed)
		},
		"a capacity cut": func(t tester, f *fixture) {
			overtaken(t, f, add("A", "u", "k"), func() {
				_, overfull, err := f.Shrink(t.Context(), ledger.Courses, []ledger.Entry{f.course("A", 0)})
				require.NoError(t, err)
				require.Empty(t, overfull)
			}, enrollment.CourseFull)
		},
	}},
	{"free counter", "counts[a] < b", "true", map[string]race{
		"the last seat taken": func(t tester, f *fixture) {
			overtaken(t, f, add("A", "u", "k"), func() { f.accept(t, add("A", "v", "k")) }, enrollment.CourseFull)
		},
		"the last place on the waitlist taken": func(t tester, f *fixture) {
			f.put(t, ledger.Courses, ledger.CourseEntry(enrollment.Course{ID: "A", Active: true, WaitlistCapacity: new(1)}, f.revise()))
			overtaken(t, f, joinA("u"), func() { f.accept(t, joinA("v")) }, enrollment.WaitlistFull)
		},
	}},
	{"full counter", "counts[a] >= b", "true", map[string]race{
		"a seat freed": func(t tester, f *fixture) {
			f.accept(t, add("A", "v", ""))
			drop := f.accept(t, dropA("v", ""))
			overtaken(t, f, add("A", "u", "k"), func() { f.settle(t, drop) }, accepted)
		},
	}},
	{"owed seat", "counts[a] < b", "(counts[a] < b or string.find(a, UNSEEN) == 1)", map[string]race{
		"a waiting student's hold lifted": func(t tester, f *fixture) {
			waitBehindHold(t, f)
			overtaken(t, f, byStaff(add("A", "v", "k"), enrollment.WaiveWaitlistOrder), func() { f.setHold(t, "u", "") }, owed)
		},
	}},
	{"owed within a call", "queues[course], counts[UNSEEN .. course] = {}, math.huge", "", map[string]race{
		"a drop that makes room for the credits": func(t tester, f *fixture) {
			f.accept(t, add("B", "u", ""))
			waitBehindHold(t, f)
			f.setTerm(t, enrollment.Term{MaxCredits: new(3.0)})
			f.setHold(t, "u", "")
			require.Empty(t, f.fill(t))
			dropB := dropA("u", "")
			dropB.Items[0].CourseID = "B"
			require.Equal(t, []enrollment.Code{accepted, stale}, codesOf(f.decide(t, dropB, add("A", "v", ""))()))
		},
	}},
	{"waitlist order", "queueOf(a)[1] == b", "true", map[string]race{
		"an earlier student's hold lifted": func(t tester, f *fixture) {
			f.accept(t, add("A", "w", ""))
			f.accept(t, joinA("u"))
			f.accept(t, joinA("v"))
			f.setHold(t, "u", "fees")
			f.setHold(t, "v", "fees")
			f.settle(t, f.accept(t, dropA("w", "")))
			require.Empty(t, f.fill(t))
			f.setHold(t, "v", "")
			commit := planFill(t, f)
			f.setHold(t, "u", "")
			require.Empty(t, commit())
			require.Equal(t, []string{"u"}, usersOf(f.fill(t)))
		},
	}},
	{"expiry", "now >= expiries[i]", "false", map[string]race{
		"the closing time": func(t tester, f *fixture) {
			now := func() time.Time { return f.raw.Time(t.Context()).Val() }
			for margin := 50 * time.Millisecond; ; margin *= 2 {
				closes := now().Add(margin).Truncate(time.Millisecond)
				f.setTerm(t, enrollment.Term{ClosesAt: &closes})
				if commit := f.decide(t, add("A", "u", "k")); now().Before(closes) {
					require.Eventually(t, func() bool { return now().After(closes) }, time.Minute, 5*time.Millisecond)
					require.Equal(t, stale, codeOf(commit()[0]))
					return
				}
			}
		},
	}},
	{"key", "key ~= '' and firstAnswer(i)", "false", map[string]race{
		"a copy that was refused": func(t tester, f *fixture) {
			f.accept(t, add("A", "v", ""))
			require.Equal(t, enrollment.CourseFull, f.code(t, add("A", "u", "k")))
			f.settle(t, f.accept(t, dropA("v", "")))
			require.Equal(t, enrollment.DuplicateRequest, f.code(t, add("A", "u", "k")))
		},
		"another request with the key": func(t tester, f *fixture) {
			commit := f.decide(t, byStaff(add("A", "u", "k")))
			f.accept(t, byStaff(add("B", "v", "k")))
			require.Equal(t, enrollment.KeyReused, codeOf(commit()[0]))
		},
	}},
	{"key within a call", "if used[key] or", "if", map[string]race{
		"two requests with one key": func(t tester, f *fixture) {
			decisions := f.decide(t, byStaff(add("A", "u", "k")), byStaff(add("B", "v", "k")))()
			require.Equal(t, []enrollment.Code{accepted, stale}, codesOf(decisions))
		},
	}},
	{"token", "if not fullAt then", "if false then", map[string]race{
		"the last token taken": func(t tester, f *fixture) {
			commit := f.decide(t, metered(add("A", "u", "1"), 1))
			require.Equal(t, enrollment.NotEnrolled, f.code(t, metered(dropA("u", "2"), 1)))
			require.Equal(t, enrollment.RateLimited, codeOf(commit()[0]))
		},
	}},
}

func TestNothingSlipsBetweenAReadAndItsCommit(t *testing.T) {
	f := newFixture(t)
	begin := func(t *testing.T) {
		t.Helper()
		require.NoError(t, f.raw.FlushAll(t.Context()).Err())
		f.reset(t, 1, "u", "v", "w")
	}
	for _, check := range checks {
		for name, race := range check.races {
			t.Run(name, func(t *testing.T) {
				begin(t)
				race(t, f)
				require.Empty(t, f.miscounts(t, "u", "v", "w"))

				begin(t)
				ledger.PlantBug(t, check.right, check.wrong)
				caught := &catcher{T: t}
				var done sync.WaitGroup
				done.Go(func() { race(caught, f) })
				done.Wait()
				require.NotEmpty(t, caught.failure, "the race passes without the check of the %s", check.name)
				require.NotContains(t, caught.failure, "unexpected error", "the bug should give a wrong answer, not break the script")
			})
		}
	}
}

// catcher keeps a failure from the test.
type catcher struct {
	*testing.T
	failure string
}

func (c *catcher) Errorf(format string, args ...any) { c.failure = fmt.Sprintf(format, args...) }
func (c *catcher) FailNow()                          { runtime.Goexit() }

func TestManyProcessesRaceForSeatsAndTheirWaitlist(t *testing.T) {
	const processes, each, seats, places = 8, 12, 3, 20
	var students []string
	for i := range processes * each {
		students = append(students, fmt.Sprint("u", i))
	}
	f := open(t, 0, students...)
	course := enrollment.Course{ID: "A", Active: true, Capacity: seats, WaitlistCapacity: new(places)}
	f.put(t, ledger.Courses, ledger.CourseEntry(course, f.revise()))

	var mu sync.Mutex
	byRank, refused := map[int64]*enrollment.Change{}, 0
	everyProcess := func(work func(p *fixture, n int)) {
		t.Run("processes", func(t *testing.T) {
			var done sync.WaitGroup
			for n := range processes {
				p := f.process(t)
				done.Go(func() { work(p, n) })
			}
			done.Wait()
		})
	}
	everyProcess(func(p *fixture, n int) {
		for _, id := range students[n*each : (n+1)*each] {
			decision := p.admit(t, joinA(id))
			for codeOf(decision) == stale {
				decision = p.admit(t, joinA(id))
			}
			mu.Lock()
			if codeOf(decision) == enrollment.WaitlistFull {
				refused++
			} else {
				byRank[decision.Stamp.Seq] = decision.Change
			}
			mu.Unlock()
		}
	})
	require.Len(t, byRank, seats+places)
	require.Equal(t, len(students)-seats-places, refused)
	for seq, change := range byRank {
		require.Equal(t, seq <= seats, change.Moves[0].Status == enrollment.Confirmed)
	}

	course.Capacity += places / 2
	f.put(t, ledger.Courses, ledger.CourseEntry(course, f.revise()))
	everyProcess(func(p *fixture, _ int) {
		for _, promotion := range p.fill(t) {
			mu.Lock()
			byRank[promotion.Stamp.Seq] = promotion.Change
			mu.Unlock()
		}
	})
	require.Len(t, byRank, seats+places+places/2)
	for n := range int64(places / 2) {
		require.Equal(t, byRank[seats+1+n].UserID, byRank[seats+places+1+n].UserID, "promoted in the order of joining")
	}
	require.Empty(t, f.miscounts(t, students...))
}
