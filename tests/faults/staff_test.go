package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"
)

// In each round Postgres rejects the seats of one student, and staff remove another and close a course.
const poisonedStudent, removedStudent, removedCourse = 0, 1, 3

// runStaff races every fault with edits, removals, replays and purges. Any of them may fail.
func (r *round) runStaff(running context.Context, random *rand.Rand) {
	for pause(running, time.Duration(random.Int64N(int64(time.Second)))) {
		client := r.apis[random.IntN(2)].Load().As(admin)
		do := func(method, path string, body any) {
			if response, err := try(running, client, method, path, body); err == nil && response.Status == http.StatusInternalServerError {
				r.t.Errorf("%s %s: %s", method, path, response.Body)
			}
		}
		switch n := random.IntN(len(capacities)); random.IntN(10) {
		case 0:
			do(http.MethodDelete, "/courses/"+r.course(removedCourse), nil)
			pause(running, 500*time.Millisecond)
			do(http.MethodPatch, "/courses/"+r.course(removedCourse), map[string]any{"isActive": true})
		case 1:
			do(http.MethodDelete, "/admin/users/"+r.student(removedStudent), nil)
		case 2:
			do(http.MethodPost, "/admin/dlq/replay", map[string]any{"all": true})
		case 3:
			do(http.MethodDelete, "/admin/dlq?all=true", nil)
		default:
			do(http.MethodPatch, "/courses/"+r.course(n), map[string]any{"totalCapacity": capacities[n] - 2 + random.IntN(5)})
		}
	}
}

func (r *round) asAdmin(method, path string, body any) {
	r.t.Helper()
	r.must(path, func() error { return call(r.ctx, r.apis[0].Load().As(admin), method, path, body, nil) })
}

func (r *round) exec(sql string, args ...any) {
	r.t.Helper()
	r.must(sql, func() error {
		_, err := r.DB.Exec(r.ctx, sql, args...)
		return err
	})
}

// latecomers is enough students to fill any course and have one left over.
const latecomers = 30

func (r *round) setUp() {
	courses, users := "courseId,courseName,totalCapacity\n", "userId,username,email\n"
	for n, capacity := range capacities {
		courses += fmt.Sprintf("%s,Generated course,%d\n", r.course(n), capacity)
	}
	for n := range students + latecomers {
		users += fmt.Sprintf("%[1]s,Generated student,%[1]s@example.edu\n", r.student(n))
	}
	r.asAdmin(http.MethodPost, "/admin/import/courses", courses)
	r.asAdmin(http.MethodPost, "/admin/import/users", users)
	r.history.Poisoned, r.history.Removed = []string{r.student(poisonedStudent)}, []string{r.student(removedStudent)}
	r.exec("INSERT INTO watch.poisoned VALUES ($1)", r.student(poisonedStudent))
}

// finishStaffWork repeats what may have failed, so that the checker knows how it ended.
func (r *round) finishStaffWork() {
	r.exec("DELETE FROM watch.poisoned")
	r.asAdmin(http.MethodPatch, "/courses/"+r.course(removedCourse), map[string]any{"isActive": true})
	r.asAdmin(http.MethodDelete, "/admin/users/"+r.student(removedStudent), nil)
}
