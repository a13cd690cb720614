package faults

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/tests/faults/checker"
)

// Places in the list of courses.
const (
	twoSeats = 0
	// A student with the large one has credits left for either of the others, but not for both.
	large, either, other = 5, 2, 3
)

// TestBetweenReadAndCommit runs its cases in turn, since an edit for one would make another's commit stale.
func TestBetweenReadAndCommit(t *testing.T) {
	r := newRig(t, rigOptions{})
	for _, c := range []struct {
		name string
		play func(*window)
	}{
		{"nothing that it relies on changes", changeSomethingElse},
		{"the student uses their last credits", useLastCredits},
		{"a hold lands", placeHold},
		{"staff close the term", closeTermByEdit},
		{"the closing time comes", closeTermByClock},
		{"the capacity is cut", cutCapacity},
		{"the last seat and its waitlist are raced for", raceForLastSeat},
		{"a seat is freed before a join", freeSeatBeforeJoin},
		{"a hold lands before a promotion", placeHoldBeforePromotion},
		{"an offer runs out before its acceptance", expireBeforeAcceptance},
		{"an offer is declined before its expiry", declineBeforeExpiry},
		{"a rebuild completes", completeRebuild},
	} {
		passed := t.Run(c.name, func(t *testing.T) {
			round := r.newRound(t)
			defer round.keepEvidence(0, nil)
			round.setUp()
			c.play(newWindow(round))
			round.judge()
		})
		if !passed {
			return // The rig may be in any state.
		}
	}
}

// This shows that it is not the holding that turns the other cases' commits down.
func changeSomethingElse(w *window) {
	add := w.hold(checker.Confirmed, w.cast[0].add(twoSeats), 0)
	w.want(checker.Confirmed, w.cast[1].add(twoSeats), 1)
	require.NoError(w.t, w.setHold(w.apis[1], w.cast[2].id, true).err())
	add.lands()
	add.ends(checker.Confirmed)
}

func useLastCredits(w *window) {
	s := w.cast[0]
	w.want(checker.Confirmed, s.add(large), 0)
	add := w.hold(checker.Confirmed, s.add(either), 0)
	w.want(checker.Confirmed, s.add(other), 1)
	add.isTurnedDown(staleReply)
	add.ends("CREDIT_LIMIT")
}

func placeHold(w *window) {
	add := w.hold(checker.Confirmed, w.cast[0].add(large), 0)
	require.NoError(w.t, w.setHold(w.apis[1], w.cast[0].id, true).err())
	add.isTurnedDown(staleReply)
	add.ends("ON_HOLD")
}

func closeTermByEdit(w *window) {
	add := w.hold(checker.Confirmed, w.cast[0].add(large), 0)
	w.closeTerm(new(w.longAgo()))
	add.isTurnedDown(staleReply)
	add.ends("REGISTRATION_CLOSED")
	w.closeTerm(nil)
}

// Nothing is written in this window, so no version can tell.
func closeTermByClock(w *window) {
	var (
		closesAt time.Time
		add      heldRequest
	)
	// A slow machine needs more notice to get its read in.
	for notice, held := 300*time.Millisecond, false; !held; notice *= 2 {
		require.Less(w.t, notice, requestTimeout, "the fault missed: no read came before the closing")
		closesAt = time.Now().Add(notice)
		w.closeTerm(&closesAt)
		add, held = w.tryHold(checker.Confirmed, w.cast[0].add(large), 0)
	}
	w.must("Redis's clock passes the closing time", func() error {
		now, err := w.Redis.Time(w.ctx).Result()
		return unless(err, now.After(closesAt), "it is %s", now)
	})
	add.isTurnedDown(staleReply)
	add.ends("REGISTRATION_CLOSED")
	w.closeTerm(nil)
}

func cutCapacity(w *window) {
	w.want(checker.Confirmed, w.cast[0].add(twoSeats), 0)
	add := w.hold(checker.Confirmed, w.cast[1].add(twoSeats), 0)
	require.NoError(w.t, w.staff(w.apis[1], http.MethodPatch, "/courses/"+w.course(twoSeats), map[string]any{"totalCapacity": 1}).err())
	add.isTurnedDown(staleReply)
	add.ends("COURSE_FULL")
}

func raceForLastSeat(w *window) {
	sitting, winner, loser, newcomer := w.cast[0], w.cast[1], w.cast[2], w.cast[3]
	w.want(checker.Confirmed, sitting.add(twoSeats), 0)
	first, second := w.hold(checker.Confirmed, winner.addOrWait(), 0), w.hold(checker.Confirmed, loser.addOrWait(), 1)
	first.lands()
	second.isTurnedDown(staleReply)
	first.ends(checker.Confirmed)
	second.ends(checker.Waitlisted)

	// The newcomer finds a seat that is free but owed, so their process makes the same promotion.
	promotion, api := w.holdPromotion(sitting, loser, twoSeats, false)
	w.want(checker.Waitlisted, newcomer.addOrWait(), api)
	promotion.isTurnedDown(staleReply)
	w.awaitRow(checker.Confirmed, loser.id, w.course(twoSeats))
}

// Had the join landed, the student would wait beside a free seat.
func freeSeatBeforeJoin(w *window) {
	w.want(checker.Confirmed, w.cast[0].add(twoSeats), 0)
	w.want(checker.Confirmed, w.cast[1].add(twoSeats), 0)
	join := w.hold(checker.Waitlisted, w.cast[2].addOrWait(), 0)
	w.want(checker.Cancelled, w.cast[0].drop(twoSeats), 1)
	w.must("the seat is freed", func() error {
		held, err := w.seatsHeld(w.ctx, w.course(twoSeats))
		return unless(err, held == 1, "%d are held", held)
	})
	join.isTurnedDown(staleReply)
	join.ends(checker.Confirmed)
}

func placeHoldBeforePromotion(w *window) {
	for i, outcome := range []string{checker.Confirmed, checker.Confirmed, checker.Waitlisted, checker.Waitlisted} {
		w.want(outcome, w.cast[i].addOrWait(), 0)
	}
	first, second := w.cast[2], w.cast[3]
	promotion, api := w.holdPromotion(w.cast[0], first, twoSeats, true) // Or another worker could promote them before the hold.
	require.NoError(w.t, w.setHold(w.apis[api], first.id, true).err())
	promotion.isTurnedDown(staleReply)
	w.awaitRow(checker.Confirmed, second.id, w.course(twoSeats))
}

func completeRebuild(w *window) {
	s := w.cast[0]
	w.want(checker.Confirmed, s.add(large), 0)
	add := w.hold(checker.Confirmed, s.add(either), 0)
	flushRedis(w.blow)
	w.want(checker.Confirmed, s.add(other), 1)
	add.isTurnedDown(closedReply)
	add.ends("CREDIT_LIMIT")
}
