package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/tests/faults/checker"
)

// Staff place and lift holds on a few students, who come after the poisoned and the removed one.
// Half have them in their standing, and half from an office.
const firstHeld, heldStudents = 2, 6

func (r *round) runHolds(running context.Context, random *rand.Rand) {
	var held [heldStudents]bool
	for pause(running, time.Duration(random.Int64N(int64(500*time.Millisecond)))) {
		n := random.IntN(heldStudents)
		if api := r.apis[random.IntN(2)]; n%2 == 0 {
			held[n] = !held[n]
			r.setHold(api, r.student(firstHeld+n), held[n])
		} else {
			r.toggleOfficeHold(api, r.student(firstHeld+n))
		}
	}
}

// toggleOfficeHold asks what the student has, since a hold whose answer was lost may be there.
func (r *round) toggleOfficeHold(api *node, student string) {
	var holds []struct{ ID string }
	list := r.staff(api, http.MethodGet, "/users/"+student+"/holds", nil)
	if !list.succeeded() || !assert.NoError(r.t, json.Unmarshal([]byte(list.Answer), &holds)) {
		return
	}
	path := "/admin/users/" + student + "/holds"
	switch len(holds) {
	case 0:
		// The reason is new each time, as longAgo is.
		hold := map[string]any{"source": "bursar", "reason": fmt.Sprint("Generated hold ", r.edits.Add(1))}
		r.bar(checker.Bar{Subject: student}, api, http.MethodPost, path, hold)
	case 1:
		r.bar(checker.Bar{Subject: student, Lifts: true}, api, http.MethodDelete, path+"/"+holds[0].ID+"?reason=Generated", nil)
	default: // Another hold stays, so the checker is told of no lifting.
		r.staff(api, http.MethodDelete, path+"/"+holds[0].ID+"?reason=Generated", nil)
	}
}

func (r *round) liftedOfficeHold() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	lifts := func(a staffAction) bool { return strings.Contains(a.Path, "/holds/") && a.succeeded() }
	return unless(nil, slices.ContainsFunc(r.staffActions, lifts), "none was lifted")
}

// longAgo is another moment at each call. An edit that changes nothing is not sent to the ledger, and so
// would not make up for one that the ledger missed.
func (r *round) longAgo() time.Time {
	return time.Date(2020, 1, 1, 0, 0, int(r.edits.Add(1)), 0, time.UTC)
}

func (r *round) setHold(api *node, student string, held bool) staffAction {
	standing := map[string]any{"opensAt": r.longAgo()}
	if held {
		standing["hold"] = "Generated hold"
	}
	return r.bar(checker.Bar{Subject: student, Lifts: !held}, api, http.MethodPut, "/admin/terms/"+r.term()+"/students/"+student, standing)
}

func (r *round) setRemoved(api *node, course string, removed bool) staffAction {
	bar := checker.Bar{Subject: course, Lifts: !removed}
	if removed {
		return r.bar(bar, api, http.MethodDelete, "/courses/"+course, nil)
	}
	return r.bar(bar, api, http.MethodPatch, "/courses/"+course, map[string]any{"isActive": true, "description": r.longAgo()})
}

// bar makes an edit, and tells the checker whether it is sure to count. A success alone does not say so,
// since an edit that Postgres has is answered even if the ledger misses it.
func (r *round) bar(bar checker.Bar, api *node, method, path string, body any) staffAction {
	const beforeAnyTimeout = time.Second
	before := r.calm()
	action := r.staff(api, method, path, body)
	bar.Attempt = action.Attempt
	bar.Sure = action.succeeded() && action.Ended-action.Sent < beforeAnyTimeout && before != calm{} && r.calm() == before
	r.mu.Lock()
	defer r.mu.Unlock()
	if !action.Unsent {
		r.history.Bars = append(r.history.Bars, bar)
	}
	return action
}

// calm names a time in which the ledger is open, and Redis takes writes. It is zero at any other.
type calm struct{ epoch, upsets int64 }

func (r *round) calm() calm {
	epoch, err := r.epoch(r.ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil || r.elapsed() < r.upsetUntil {
		return calm{}
	}
	return calm{epoch, r.upsets}
}

// upsetRedis marks a time in which a write may fail, or go to an old primary, with no new epoch to show for it.
func (r *round) upsetRedis() (over func()) {
	const toReconnect = 2 * time.Second
	until := func(moment time.Duration) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.upsets, r.upsetUntil = r.upsets+1, moment
	}
	until(time.Hour)
	return func() { until(r.elapsed() + toReconnect) }
}
