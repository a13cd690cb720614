package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"

	"github.com/stretchr/testify/require"

	"registrar/tests/faults/checker"
)

// A few more students choose and change their credits in two courses, where an admin also enrolls, swaps and drops them.
const deskStudents, deskSeats = 4, 2

func (r *round) deskStudent(n int) string { return fmt.Sprint(r.prefix, "D", n) }

func (r *round) setUpDesk() {
	r.history.Desk = []string{r.prefix + "V0", r.prefix + "V1"}
	catalog, users := "courseId,courseName,totalCapacity,termId,credits,creditsMax\n", "userId,username,email\n"
	for _, course := range r.history.Desk {
		catalog += fmt.Sprintf("%s,Generated course,%d,%s,1,4\n", course, deskSeats, r.term())
	}
	for n := range deskStudents {
		users += fmt.Sprintf("%[1]s,Generated student,%[1]s@example.edu\n", r.deskStudent(n))
	}
	r.asAdmin(http.MethodPost, "/admin/import/courses", catalog)
	r.asAdmin(http.MethodPost, "/admin/import/users", users)
}

func (r *round) runDesk(running context.Context, load *sync.WaitGroup, seed uint64) {
	for n := range deskStudents {
		s := &student{round: r, id: r.deskStudent(n), random: rand.New(rand.NewPCG(seed, uint64(5000+n)))}
		load.Go(func() {
			for s.think(running) {
				request := s.ask(s.decideAtDesk())
				s.follow(running, request, s.sendOnceOrTwice(request))
			}
		})
	}
}

func (s *student) decideAtDesk() checker.Request {
	n := s.random.IntN(2)
	request, other := checker.Request{Course: s.history.Desk[n], Credits: float64(2 + s.random.IntN(3))}, s.history.Desk[1-n]
	if s.random.IntN(3) > 0 {
		request.Staff = admin
	}
	// One in ten goes against what they were told, which finds a seat that an unanswered request gave them.
	switch seated := slices.Contains(s.seats, request.Course) != (s.random.IntN(10) == 0); {
	case seated && s.random.IntN(2) == 0:
		request.Amend, request.Staff = true, ""
	case seated:
		request.Drop, request.Credits = true, 0
	default:
		if request.OverCapacity = request.Staff != "" && s.random.IntN(3) > 0; slices.Contains(s.seats, other) && s.random.IntN(3) > 0 {
			request.Replaces = other
		}
	}
	return request
}

// deskMetEveryKind passes once each kind of request has been accepted.
func (r *round) deskMetEveryKind() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	met := map[string]bool{}
	for _, request := range r.history.Requests {
		switch {
		case !slices.ContainsFunc(request.Attempts, checker.Attempt.Accepted):
		case request.Amend:
			met["credits"] = true
		case request.Staff == "":
		case request.Drop:
			met["drop"] = true
		case request.Replaces != "":
			met["swap"] = true
		default:
			met["enrollment"] = true
		}
	}
	return unless(nil, len(met) == 4, "only %v", met)
}

// takeDeskSeats has latecomers take what is free. They must get exactly that.
func (r *round) takeDeskSeats(h *checker.History) {
	next := students
	for _, course := range h.Desk {
		require.Equal(r.t, max(0, deskSeats-h.Held()[course]), r.takeAll(&next, course, ""), "free seats that could be taken in %s", course)
	}
}
