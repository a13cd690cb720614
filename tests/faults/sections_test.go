package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/faults/checker"
)

// A few more students compete for two lectures with three labs, and for two courses that share a pool.
const sectionStudents, lectureSeats, labSeats, crossListedSeats, poolSeats = 10, 3, 2, 3, 4

func (r *round) setUpSections() {
	id := func(name string) string { return r.prefix + name }
	s := checker.Sections{
		Lectures: []string{id("LEC1"), id("LEC2")}, Labs: []string{id("LAB1"), id("LAB2"), id("LAB3")},
		CrossListed: []string{id("X1"), id("X2")}, Pool: id("POOL"),
	}
	r.asAdmin(http.MethodPut, "/admin/pools/"+s.Pool, map[string]any{"capacity": poolSeats})
	catalog, users := "courseId,courseName,totalCapacity,termId\n", "userId,username,email\n"
	for _, course := range slices.Concat(s.Lectures, s.Labs, s.CrossListed) {
		catalog += fmt.Sprintf("%s,Generated section,0,%s\n", course, r.term())
	}
	for n := range sectionStudents {
		users += fmt.Sprintf("%[1]s,Generated student,%[1]s@example.edu\n", id(fmt.Sprint("L", n)))
	}
	r.asAdmin(http.MethodPost, "/admin/import/courses", catalog)
	r.asAdmin(http.MethodPost, "/admin/import/users", users)
	edit := func(courses []string, fields map[string]any) {
		for _, course := range courses {
			r.asAdmin(http.MethodPatch, "/courses/"+course, fields)
		}
	}
	edit(s.Labs, map[string]any{"code": "GEN 1", "component": "LAB", "totalCapacity": labSeats})
	edit(s.Lectures, map[string]any{"code": "GEN 1", "component": "LEC", "needs": []string{"LAB"}, "totalCapacity": lectureSeats})
	edit(s.Labs, map[string]any{"needs": []string{"LEC"}})
	edit(s.CrossListed, map[string]any{"poolId": s.Pool, "totalCapacity": crossListedSeats})
	r.history.Sections = s
}

func (r *round) runSections(running context.Context, load *sync.WaitGroup, seed uint64) {
	for n := range sectionStudents {
		s := &student{round: r, id: fmt.Sprint(r.prefix, "L", n), random: rand.New(rand.NewPCG(seed, uint64(1000+n)))}
		load.Go(func() {
			for s.think(running) {
				request := s.ask(s.decideOnSections())
				s.follow(running, request, s.sendOnceOrTwice(request))
			}
		})
	}
	load.Go(func() { r.editPool(running, rand.New(rand.NewPCG(seed, 999))) })
}

// decideOnSections guesses at what the student has, so that many of their swaps and drops are refused, and many are not.
func (s *student) decideOnSections() checker.Request {
	sections := s.history.Sections
	one := func(courses []string) string { return courses[s.random.IntN(len(courses))] }
	request, kind := checker.Request{Waitlist: s.random.IntN(2) == 0}, sections.Lectures
	switch s.random.IntN(8) {
	case 0, 1:
		return checker.Request{Course: one(slices.Concat(sections.Lectures, sections.Labs, sections.CrossListed, sections.CrossListed)), Drop: true}
	case 2, 3, 4:
		request.With = one(sections.Labs)
	case 5:
		kind = sections.Labs
	default:
		kind = sections.CrossListed
	}
	if request.Course, request.Replaces = one(kind), one(kind); request.Replaces == request.Course {
		request.Replaces = ""
	}
	return request
}

// editPool resizes the pool, and takes a course out of it and back in. Any of that may fail.
func (r *round) editPool(running context.Context, random *rand.Rand) {
	s := r.history.Sections
	for pause(running, time.Duration(random.Int64N(int64(2*time.Second)))) {
		if api := r.apis[random.IntN(2)]; random.IntN(2) == 0 {
			r.staff(api, http.MethodPut, "/admin/pools/"+s.Pool, map[string]any{"capacity": poolSeats - 1 + random.IntN(3)})
		} else {
			r.staff(api, http.MethodPatch, "/courses/"+s.CrossListed[1], map[string]any{"poolId": []string{s.Pool, s.Pool, ""}[random.IntN(3)]})
		}
	}
}

// takeFreeSections has latecomers take what the sets and the pool have left. They must get exactly that.
func (r *round) takeFreeSections(h *checker.History) {
	s, held, next := h.Sections, h.Held(), students
	free := func(courses ...string) (seats int) {
		for _, course := range courses {
			seats += h.Capacities[course] - held[course]
		}
		return seats
	}
	sets, pooled, room := 0, 0, 0
	for _, lecture := range s.Lectures {
		for _, lab := range s.Labs {
			sets += r.takeAll(&next, lecture, lab)
		}
	}
	require.Equal(r.t, min(free(s.Lectures...), free(s.Labs...)), sets, "linked sets that could be taken")
	for _, course := range s.CrossListed {
		if h.Pooled[course] {
			pooled, room = pooled+r.takeAll(&next, course, ""), room+free(course)
		}
	}
	require.Equal(r.t, min(h.FreeInPool(), room), pooled, "seats of the pool that could be taken")
	assert.True(r.t, slices.ContainsFunc(h.Requests, func(request *checker.Request) bool {
		return request.With != "" && slices.ContainsFunc(request.Attempts, checker.Attempt.Accepted)
	}), "the load must take linked sets")
}
