package faults

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/tests/faults/checker"
	"registrar/tests/stack"
)

// job is a workflow that makes changes. The admin starts it as a fault strikes, on courses and students of its own.
type job struct {
	checker.Job
	// start may be repeated, as an admin would whose request got no answer.
	start      func(api *node) staffAction
	workflowID string
}

// statuses has where some students stand in one course.
type statuses = map[string]string

// jobKinds each set one up, for four students.
var jobKinds = []func(r *round, students []string) job{(*round).moveIn, (*round).cancellation, (*round).smallDraw, (*round).archiving}

// setUpJobs gives a round every kind in the long form, and otherwise one.
func (r *round) setUpJobs(seed uint64) {
	users, cast := "userId,username,email\n", make([]string, 4*len(jobKinds))
	for n := range cast {
		cast[n] = fmt.Sprint(r.prefix, "J", n)
		users += fmt.Sprintf("%[1]s,Generated student,%[1]s@example.edu\n", cast[n])
	}
	r.asAdmin(http.MethodPost, "/admin/import/users", users)
	for n, kind := range jobKinds {
		if *long || uint64(n) == seed%uint64(len(jobKinds)) {
			j := kind(r, cast[4*n:4*n+4])
			r.jobs, r.history.Jobs = append(r.jobs, &j), append(r.history.Jobs, j.Job)
		}
	}
}

// jobCourse adds a course with two seats, and has some students take them or wait, in order.
func (r *round) jobCourse(name, term string, students ...string) string {
	course := r.prefix + name
	r.asAdmin(http.MethodPost, "/courses", map[string]any{"courseId": course, "courseName": "Generated course", "totalCapacity": 2, "termId": term})
	for _, id := range students {
		request := (&student{round: r, id: id}).ask(checker.Request{Course: course, Waitlist: true})
		r.must("a student enrolls for a job", func() error {
			answer := r.send(request, 0)
			return unless(nil, answer.Accepted(), "%+v", answer)
		})
	}
	return course
}

func (r *round) jobTerm(name string) string {
	r.asAdmin(http.MethodPut, "/admin/terms/"+r.prefix+name, map[string]any{})
	return r.prefix + name
}

func (r *round) posting(path string, body any) func(*node) staffAction {
	return func(api *node) staffAction { return r.staff(api, http.MethodPost, path, body) }
}

func twoSeated(s []string) statuses {
	return statuses{s[0]: checker.Confirmed, s[1]: checker.Confirmed, s[2]: checker.Waitlisted, s[3]: checker.Waitlisted}
}

func (r *round) moveIn(students []string) job {
	course, want, file := r.jobCourse("IMPORTED", r.term()), twoSeated(students), "userId,courseId,status\n"
	for _, id := range students {
		file += fmt.Sprintf("%s,%s,%s\n", id, course, want[id])
	}
	return job{Job: checker.Job{Name: "moving in", Want: map[string]statuses{course: want}}, start: r.posting("/admin/import/enrollments", file)}
}

// cancellation moves the first of two students to a course with one free seat, drops the second, and ends a wait.
func (r *round) cancellation(s []string) job {
	course, target := r.jobCourse("ENDED", r.term(), s[:3]...), r.jobCourse("TARGET", r.term(), s[3])
	return job{
		Job: checker.Job{Name: "a cancellation", Want: map[string]statuses{
			course: {s[0]: checker.Cancelled, s[1]: checker.Cancelled, s[2]: checker.Cancelled},
			target: {s[0]: checker.Confirmed, s[3]: checker.Confirmed},
		}},
		start: r.posting("/admin/courses/"+course+"/cancel", map[string]any{"reason": "Generated reason", "moveTo": target}),
	}
}

func (r *round) smallDraw(students []string) job {
	const seed = "faults"
	term := r.jobTerm("T-DRAWN")
	course, draws := r.jobCourse("DRAWN", term), "/admin/terms/"+term+"/draws"
	r.exec("INSERT INTO carts (term_id, user_id, items, course_ids, enter_draw) SELECT $1, unnest($2::text[]), $3, '{}', true",
		term, students, cartOf([]checker.Item{{Course: course, Waitlist: true}}))
	place := func(id string) []byte { sum := sha256.Sum256([]byte(seed + ":" + id)); return sum[:] }
	order := slices.SortedFunc(slices.Values(students), func(a, b string) int { return slices.Compare(place(a), place(b)) })
	return job{
		Job: checker.Job{Name: "a draw", Want: map[string]statuses{course: twoSeated(order)}},
		start: func(api *node) staffAction {
			// A request that was cut short may have left a draw with no workflow.
			var id string
			if r.DB.QueryRow(r.ctx, "SELECT draw_id FROM draws WHERE term_id = $1 AND state IN ('SCHEDULED', 'RUNNING')", term).Scan(&id) == nil {
				return r.staff(api, http.MethodPost, draws+"/"+id+"/resume", nil)
			}
			return r.staff(api, http.MethodPost, draws, map[string]any{"seed": seed})
		},
	}
}

func (r *round) archiving(s []string) job {
	term := r.jobTerm("T-ARCHIVED")
	course := r.jobCourse("ARCHIVED", term, s[:3]...)
	return job{
		Job:   checker.Job{Name: "archiving", Want: map[string]statuses{course: {s[0]: checker.Confirmed, s[1]: checker.Confirmed, s[2]: checker.Cancelled}}},
		start: r.posting("/admin/terms/"+term+"/archive", nil),
	}
}

// startJobs starts each just before one of the faults, or as soon after that as the API lets it.
func (r *round) startJobs(load *sync.WaitGroup, seed uint64, schedule []strike) {
	for n, j := range r.jobs {
		random := rand.New(rand.NewPCG(seed, uint64(6000+n)))
		load.Go(func() {
			time.Sleep(schedule[random.IntN(len(schedule))].after - time.Duration(random.IntN(300))*time.Millisecond)
			r.must("start "+j.Name, func() error {
				action := j.start(r.apis[random.IntN(2)])
				if !action.succeeded() {
					return action.err()
				}
				var started struct{ WorkflowID string }
				err := json.Unmarshal([]byte(action.Answer), &started)
				j.workflowID = started.WorkflowID
				return err
			})
		})
	}
}

func (r *round) awaitJobs() {
	r.t.Helper()
	for _, j := range r.jobs {
		ctx, cancel := context.WithTimeout(r.ctx, stack.Timeout)
		err := r.Temporal.GetWorkflow(ctx, j.workflowID, "").Get(ctx, nil)
		cancel()
		require.NoError(r.t, err, "%s must complete", j.Name)
	}
}
