package faults

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"syscall"
	"time"

	"registrar/tests/faults/checker"
)

// In each round Postgres rejects the seats of one student, and staff remove another and close a course.
const poisonedStudent, removedStudent, removedCourse = 0, 1, 3

// runStaff races every fault with edits, removals, replays and purges. Any of them may fail.
func (r *round) runStaff(running context.Context, random *rand.Rand) {
	for pause(running, time.Duration(random.Int64N(int64(time.Second)))) {
		api := r.apis[random.IntN(2)]
		switch n := random.IntN(len(courses)); random.IntN(10) {
		case 0:
			r.setRemoved(api, r.course(removedCourse), true)
			pause(running, 500*time.Millisecond)
			r.setRemoved(api, r.course(removedCourse), false)
		case 1:
			r.staff(api, http.MethodDelete, "/admin/users/"+r.student(removedStudent), nil)
		case 2:
			r.staff(api, http.MethodPost, "/admin/dlq/replay", map[string]any{"all": true})
		case 3:
			r.staff(api, http.MethodDelete, "/admin/dlq?all=true", nil)
		default:
			r.staff(api, http.MethodPatch, "/courses/"+r.course(n), map[string]any{"totalCapacity": courses[n].capacity - 2 + random.IntN(5)})
		}
	}
}

// staffAction is a request of the admin's or an adviser's, with its answer.
type staffAction struct {
	Method, Path string
	Body         any
	checker.Attempt
	Answer string
	// Unsent means that no process was listening.
	Unsent bool
}

func (a staffAction) succeeded() bool { return a.Status/100 == 2 }

func (a staffAction) err() error {
	return unless(nil, a.succeeded(), "%s %s: %d %s", a.Method, a.Path, a.Status, a.Answer)
}

func (r *round) staff(api *node, method, path string, body any) staffAction {
	return r.staffAs(admin, api, method, path, body)
}

func (r *round) staffAs(userID string, api *node, method, path string, body any) staffAction {
	action := staffAction{Method: method, Path: path, Body: body, Attempt: checker.Attempt{Process: api.name, Sent: r.elapsed()}}
	response, err := try(r.ctx, api.Load().As(userID), method, path, body)
	action.Ended, action.Status, action.Code, action.Answer = r.elapsed(), response.Status, response.Code(), string(response.Body)
	if err != nil {
		action.Answer, action.Unsent = err.Error(), errors.Is(err, syscall.ECONNREFUSED)
	}
	if action.Status == http.StatusInternalServerError {
		r.t.Error(action.err())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.staffActions = append(r.staffActions, action)
	return action
}

func (r *round) asAdmin(method, path string, body any) {
	r.t.Helper()
	r.must(path, func() error { return r.staff(r.apis[0], method, path, body).err() })
}

func (r *round) exec(sql string, args ...any) {
	r.t.Helper()
	r.must(sql, func() error {
		_, err := r.DB.Exec(r.ctx, sql, args...)
		return err
	})
}

// finishStaffWork repeats what may have failed, so that the checker knows how it ended. The holds stay.
func (r *round) finishStaffWork() {
	r.exec("DELETE FROM watch.poisoned")
	r.endOffers()
	r.must("restore the course", func() error { return r.setRemoved(r.apis[0], r.course(removedCourse), false).err() })
	r.asAdmin(http.MethodDelete, "/admin/users/"+r.student(removedStudent), nil)
}
