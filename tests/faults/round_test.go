package faults

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"go.temporal.io/sdk/client"

	"registrar/tests/faults/checker"
	"registrar/tests/stack"
)

// round is one run of the load, on courses and students of its own, with faults in the middle.
type round struct {
	*rig
	t      *testing.T
	ctx    context.Context
	prefix string
	began  time.Time
	edits  atomic.Int64
	jobs   []*job
	// combined means that several faults overlap. trapping is held by the one whose trap is set at the APIs.
	combined bool
	trapping sync.Mutex
	// journalStart and logStart keep a round's cost from growing with those before it.
	journalStart int64
	logStart     kadm.ListedOffsets
	// laps has how long each part of the round took, and lapped is when the last one ended.
	laps   []string
	lapped time.Duration

	// What the round was judged by, if it came that far.
	verified   string
	judged     *checker.History
	violations []checker.Violation

	mu           sync.Mutex
	history      checker.History
	staffActions []staffAction
	timeline     []string
	answers      map[int]int
	refusals     map[string]int
	upsets       int64
	upsetUntil   time.Duration
}

func (r *rig) newRound(t *testing.T) *round {
	t.Helper()
	r.rounds++
	round := &round{
		rig: r, t: t, ctx: t.Context(), prefix: fmt.Sprintf("R%d-", r.rounds), began: time.Now(),
		answers: map[int]int{}, refusals: map[string]int{},
	}
	round.must("note where the round starts", func() (err error) {
		round.logStart, err = kadm.NewClient(r.Kafka).ListEndOffsets(round.ctx, r.Topic(logTopic))
		return errors.Join(err, round.logStart.Error(), r.DB.QueryRow(round.ctx, "SELECT coalesce(max(journal_id), 0) FROM journal").Scan(&round.journalStart))
	})
	return round
}

// play runs a round and judges it.
func (r *rig) play(t *testing.T, seed uint64, schedule ...strike) {
	t.Helper()
	round := r.newRound(t)
	defer round.keepEvidence(seed, schedule)
	round.combined = len(schedule) > 1
	round.setUp()
	round.setUpSections()
	round.setUpCarts(cartSeats, cartStudents)
	round.setUpOffers(offerLasts)
	round.setUpDesk()
	round.setUpJobs(seed)
	round.setUpReserves(seed)
	round.lap("setting up")
	faultsEnded := round.underLoad(seed, schedule)
	round.awaitJobs()
	round.lap("jobs")
	history := round.judge()
	agreed := round.elapsed() - faultsEnded
	round.lap("settling and checking")
	round.takeFreeSeats(history)
	round.takeFreeSections(history)
	round.takeOpenSeats(history)
	round.takeCartedSeats(history)
	round.takeUnofferedSeats(history)
	round.takeDeskSeats(history)
	round.lap("latecomers")

	promotions, swaps, sure := 0, 0, 0
	for _, bar := range history.Bars {
		if bar.Sure {
			sure++
		}
	}
	for _, change := range history.Journal {
		if change.Promotion {
			promotions++
		}
		if len(change.Moves) > 1 && change.Moves[0].Status == checker.Confirmed {
			swaps++
		}
	}
	assert.True(t, promotions > 0 && swaps > 0, "the load must reach waitlists and swaps")
	assert.Positive(t, sure, "the checker must be sure of some holds")
	t.Logf("answers by status %v, with %v; %d promotions, %d swaps, %d of %d bars sure, %d dead letters; the stores agreed %.1f s after the faults",
		round.answers, round.refusals, promotions, swaps, sure, len(history.Bars), len(history.DeadLetters), agreed.Seconds())
	t.Logf("seconds: %s", strings.Join(round.laps, ", "))
}

// judge waits until the stores agree, and ends the test unless the checker passes what they hold.
func (r *round) judge() *checker.History {
	r.t.Helper()
	r.finishStaffWork()
	history, unsettled := r.settle()
	require.NotNil(r.t, history, unsettled)

	r.judged = history
	shown := r.show(checker.Check(history))
	require.NoError(r.t, unsettled, "the stores must come to agree")
	require.Empty(r.t, shown, "violations, by rule")
	return history
}

// show fails the test with three violations of each rule, keeps them all as evidence, and counts them.
func (r *round) show(violations []checker.Violation) map[checker.Rule]int {
	r.t.Helper()
	r.violations = append(r.violations, violations...)
	shown := map[checker.Rule]int{}
	for _, violation := range violations {
		if shown[violation.Rule]++; shown[violation.Rule] <= 3 {
			r.t.Error(violation)
		}
	}
	return shown
}

func (r *round) elapsed() time.Duration { return time.Since(r.began) }

// mark adds to the timeline in the evidence.
func (r *round) mark(what string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timeline = append(r.timeline, fmt.Sprintf("%12d %s", r.elapsed(), what))
}

func (r *round) lap(part string) {
	now := r.elapsed()
	r.laps, r.lapped = append(r.laps, fmt.Sprintf("%s %.1f", part, (now-r.lapped).Seconds())), now
}

// noteSlow shows where a slow round's time went.
func (r *round) noteSlow(wait string, began time.Time) {
	if took := time.Since(began); took > 3*time.Second {
		r.t.Logf("waited %.1f s: %s", took.Seconds(), wait)
	}
}

// must repeats something that has to work once the stores are back. It may be called from any goroutine
// that the round waits for, and ends that one if it fails.
func (r *round) must(what string, try func() error) {
	r.t.Helper()
	defer r.noteSlow(what, time.Now())
	require.NoError(r.t, poll(stack.Timeout, try), what)
}

func (r *round) underLoad(seed uint64, schedule []strike) (faultsEnded time.Duration) {
	var load, faults sync.WaitGroup
	defer load.Wait()
	offering, stopAll := context.WithCancel(r.ctx)
	defer stopAll()
	running, stop := context.WithCancel(offering)
	defer stop()
	for n := range students {
		s := &student{round: r, id: r.student(n), random: rand.New(rand.NewPCG(seed, uint64(n)))}
		load.Go(func() { s.run(running) })
	}
	if r.history.Sections.Pool != "" {
		r.runSections(running, &load, seed)
	}
	r.runReserves(running, &load, seed)
	r.runCarts(running, &load, seed)
	r.runOffers(offering, &load, seed)
	r.runDesk(running, &load, seed)
	load.Go(func() { r.runHolds(running, rand.New(rand.NewPCG(seed, students+1))) })
	r.must("warm up", r.answered(150, http.StatusAccepted))
	r.lap("warming up")
	r.startJobs(&load, seed, schedule)
	load.Go(func() { r.runStaff(running, rand.New(rand.NewPCG(seed, students))) })
	for _, s := range schedule {
		faults.Go(func() {
			time.Sleep(s.after)
			r.mark("begins: " + s.name)
			defer r.mark("ends: " + s.name)
			s.inject(&blow{round: r, strike: s, alone: !r.combined})
		})
	}
	faults.Wait()
	faultsEnded = r.elapsed()
	r.lap("faults")
	if !r.t.Failed() {
		time.Sleep(r.history.Reserves.End - r.elapsed())
		r.must("admission comes back", r.answered(100, http.StatusAccepted))
		r.lap("coming back")
		meet := r.meeting()
		meet("the load meets every rule", r.metEveryRule)
		meet("an office places and lifts a hold", r.liftedOfficeHold)
		meet("the load takes reserved seats, and seats beyond the capacity", r.tookMarkedSeats)
		meet("checkouts meet every outcome", r.metEveryOutcome)
		meet("credits are changed, and staff enroll, swap and drop", r.deskMetEveryKind)
		stop() // On a busy machine, the rest of the load would keep every acceptance from coming in time.
		meet("offers end in every way", r.endedOffersEveryWay)
		r.lap("meeting every kind")
	}
	return faultsEnded
}

// meeting returns a wait for the load to meet something. A fault that runs alone must get there. Combinations come by the
// hundred, so each has a few seconds in all, and says what it missed.
func (r *round) meeting() func(what string, met func() error) {
	if !r.combined {
		return r.must
	}
	until := time.Now().Add(3 * time.Second)
	return func(what string, met func() error) {
		if err := poll(time.Until(until), met); err != nil {
			r.t.Logf("the load missed: %s: %v", what, err)
		}
	}
}

// settle waits for the product to finish by itself. All it is given is a replay of the dead letters.
func (r *round) settle() (history *checker.History, _ error) {
	var replayed, verified time.Time
	// A fault that runs alone waits for the schedules. The many combinations only have their next runs brought forward.
	hurried := map[string]time.Time{}
	hurry := func(schedules ...string) {
		for _, id := range schedules {
			if r.combined && time.Since(hurried[id]) > 2*time.Second {
				hurried[id] = time.Now()
				_ = r.Temporal.ScheduleClient().GetHandle(r.ctx, id).Trigger(r.ctx, client.ScheduleTriggerOptions{}) // It runs anyway.
			}
		}
	}
	quiet := func() error {
		s, err := r.system(r.ctx)
		if s.DeadLetters > 0 && time.Since(replayed) > 3*time.Second {
			replayed = time.Now()
			r.asAdmin(http.MethodPost, "/admin/dlq/replay", map[string]any{"all": true})
		}
		if s.Ledger.Pending > s.DeadLetters && s.Lag.Total == 0 {
			hurry("sweep")
		}
		return unless(err, s.Ledger.Open && s.Ledger.Pending+s.Lag.Total+s.DeadLetters+len(s.Unreachable) == 0, "not quiet: %+v", s)
	}
	err := poll(stack.Timeout, func() (err error) {
		if err := quiet(); err != nil {
			return err
		}
		time.Sleep(time.Until(verified.Add(2 * time.Second)))
		verified = time.Now()
		result := r.Run("verify")
		if r.verified = result.Output; result.ExitCode != 0 {
			hurry("reconcile-catalog", "reconcile-seats")
			return fmt.Errorf("registrar verify: %s", result.Output)
		}
		if history, err = r.observe(); err != nil {
			return err
		}
		unfinished := checker.Unfinished(history)
		return unless(quiet(), len(unfinished) == 0, "%v", unfinished)
	})
	if err == nil {
		// Something may have been committed between the last look and the last quiet.
		return r.observe()
	}
	// What is there will most likely say why.
	history, _ = r.observe()
	return history, err
}

// takeFreeSeats has latecomers take each course's free seats. They must get exactly those.
func (r *round) takeFreeSeats(h *checker.History) {
	held, next := h.Held(), students
	for n := range courses {
		course := r.course(n)
		require.Equal(r.t, h.Capacities[course]-held[course], r.takeAll(&next, course, ""), "free seats that could be taken in %s", course)
	}
	r.must("the latecomers' seats are stored", func() error {
		var short int
		err := r.DB.QueryRow(r.ctx, `SELECT count(*) FROM courses c WHERE starts_with(course_id, $1)
			AND total_capacity <> (SELECT count(*) FROM enrollments WHERE course_id = c.course_id AND status = 'CONFIRMED')`, r.prefix+"C").Scan(&short)
		return unless(err, short == 0, "%d courses are not exactly full", short)
	})
}

// takeAll has one latecomer after another ask for a course, and counts those who get it.
func (r *round) takeAll(next *int, course, with string) (taken int) {
	for ; *next < students+latecomers; taken++ {
		request := &checker.Request{Key: course + with, Student: r.student(*next), Course: course, With: with}
		*next++
		var answer checker.Attempt
		r.must("a latecomer gets an answer", func() error {
			answer = r.send(request, taken%2)
			return unless(nil, !answer.Undecided(), "%+v", answer)
		})
		if !answer.Accepted() {
			break
		}
	}
	return taken
}
