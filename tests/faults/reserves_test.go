package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/tests/faults/checker"
)

// A few more students compete for two courses with reserves. Their permits name the courses' code.
var (
	reserving = []struct {
		capacity int
		reserves []checker.Reserve
	}{
		{5, []checker.Reserve{{Tag: "MAJOR", Seats: 2}, {Tag: "SENIOR", Seats: 2, Ends: true}}},
		{2, []checker.Reserve{{Tag: "MAJOR", Seats: 1}}},
	}
	reserveStudents = []struct{ tag, waives string }{
		{"", "CAPACITY"}, {"MAJOR", "CAPACITY"}, {"MAJOR", ""}, {"MAJOR", ""}, {"SENIOR", ""}, {"SENIOR", ""}, {"SENIOR", ""}, {"", "RESERVE"}, {}, {},
	}
)

const reservingCode = "GEN 2"

func (r *round) reservingCourse(n int) string { return fmt.Sprint(r.prefix, "K", n) }
func (r *round) reserveStudent(n int) string  { return fmt.Sprint(r.prefix, "M", n) }

// adviser is one for each permit, so that a mark which names another shows.
func (r *round) adviser(n int) string { return fmt.Sprint(r.prefix, "A", n) }

func (r *round) setUpReserves(seed uint64) {
	plan := checker.Reserves{Courses: map[string][]checker.Reserve{}, Tags: map[string]string{}, Granters: map[string]string{}}
	addUser := func(id string, user map[string]any) {
		user["userId"], user["username"], user["email"] = id, "Generated user", id+"@example.edu"
		r.asAdmin(http.MethodPost, "/admin/users", user)
	}
	for n, s := range reserveStudents {
		plan.Tags[r.reserveStudent(n)] = s.tag
		addUser(r.reserveStudent(n), map[string]any{"tags": strings.Fields(s.tag)})
		switch s.waives {
		case "":
			continue
		case "CAPACITY":
			plan.Granters[r.reserveStudent(n)] = r.adviser(n)
		case "RESERVE":
			plan.Exempt = append(plan.Exempt, r.reserveStudent(n))
		}
		addUser(r.adviser(n), map[string]any{"role": "STAFF", "grants": []string{"ADVISER"}})
		r.must("grant a permit", func() error { return r.grant(r.apis[0], n).err() })
	}

	// Faults tend to last from the second to the fifth second of the load.
	end := time.Now().Add(time.Duration(2+seed%4) * time.Second).Truncate(time.Millisecond)
	for n, course := range reserving {
		var reserves []map[string]any
		for i, reserve := range course.reserves {
			if reserves = append(reserves, map[string]any{"tag": reserve.Tag, "seats": reserve.Seats}); reserve.Ends {
				reserves[i]["until"] = end
			}
		}
		r.asAdmin(http.MethodPost, "/courses", map[string]any{
			"courseId": r.reservingCourse(n), "courseName": "Generated course", "totalCapacity": course.capacity, "termId": r.term(),
			"code": reservingCode, "repeatable": true, "reserves": reserves,
		})
		plan.Courses[r.reservingCourse(n)] = course.reserves
	}
	plan.End = r.elapsed() + time.Until(end)
	r.history.Reserves = plan
}

func (r *round) grant(api *node, n int) staffAction {
	permit := map[string]any{"userId": r.reserveStudent(n), "code": reservingCode, "waives": []string{reserveStudents[n].waives}, "reason": "Generated permit"}
	return r.staffAs(r.adviser(n), api, http.MethodPost, "/admin/permits", permit)
}

func (r *round) runReserves(running context.Context, load *sync.WaitGroup, seed uint64) {
	for n := range reserveStudents {
		s := &student{round: r, id: r.reserveStudent(n), random: rand.New(rand.NewPCG(seed, uint64(2000+n)))}
		load.Go(func() {
			for s.think(running) {
				request := s.ask(s.decideOnReserves())
				s.follow(running, request, s.sendOnceOrTwice(request))
			}
		})
	}
	load.Go(func() { r.editPermit(running, rand.New(rand.NewPCG(seed, 1999))) })
}

func (s *student) decideOnReserves() checker.Request {
	n := s.random.IntN(len(reserving))
	request, other := checker.Request{Course: s.reservingCourse(n)}, s.reservingCourse(1-n)
	// One in ten goes against what they were told, which finds a seat that an unanswered request gave them.
	if request.Drop = slices.Contains(s.courses, request.Course) != (s.random.IntN(10) == 0); !request.Drop {
		if request.Waitlist = s.random.IntN(2) == 0; slices.Contains(s.seats, other) && s.random.IntN(3) == 0 {
			request.Replaces = other
		}
	}
	return request
}

// editPermit grants and revokes the first student's permit. Either may fail.
func (r *round) editPermit(running context.Context, random *rand.Rand) {
	wait := func() bool { return pause(running, time.Duration(random.Int64N(int64(time.Second)))) }
	for wait() {
		var permit struct{ ID string }
		if granted := r.grant(r.apis[random.IntN(2)], 0); granted.succeeded() && json.Unmarshal([]byte(granted.Answer), &permit) == nil && wait() {
			r.staff(r.apis[random.IntN(2)], http.MethodDelete, "/admin/permits/"+permit.ID, nil)
		}
	}
}

func (r *round) tookMarkedSeats() error {
	var reserved, beyond int
	err := r.DB.QueryRow(r.ctx, `SELECT count(*) FILTER (WHERE reserve <> ''), count(*) FILTER (WHERE over_capacity_by <> '')
		FROM watch.writes WHERE starts_with(course_id, $1)`, r.prefix).Scan(&reserved, &beyond)
	return unless(err, reserved > 0 && beyond > 0, "%d reserved, and %d beyond the capacity", reserved, beyond)
}

// takeOpenSeats has latecomers, who have no tag, take what the reserves leave. They must get exactly that.
func (r *round) takeOpenSeats(h *checker.History) {
	next := students
	for course := range h.Reserves.Courses {
		require.Equal(r.t, h.OpenSeats(course), r.takeAll(&next, course, ""), "open seats that could be taken in %s", course)
	}
}
