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

// A few more students check out carts of scarce courses, and swap or drop what they got.
const cartStudents = 6

var cartSeats = []int{1, 1, 1, 2, 2, 3}

func (r *round) cartStudent(n int) string { return fmt.Sprint(r.prefix, "B", n) }

func (r *round) setUpCarts(capacities []int, students int) {
	catalog, users := "courseId,courseName,totalCapacity,termId\n", []byte("userId,username,email\n")
	for n, capacity := range capacities {
		r.history.Carted = append(r.history.Carted, fmt.Sprint(r.prefix, "W", n))
		catalog += fmt.Sprintf("%s,Generated course,%d,%s\n", r.history.Carted[n], capacity, r.term())
	}
	for n := range students {
		users = fmt.Appendf(users, "%[1]s,Generated student,%[1]s@example.edu\n", r.cartStudent(n))
	}
	r.asAdmin(http.MethodPost, "/admin/import/courses", catalog)
	r.asAdmin(http.MethodPost, "/admin/import/users", string(users))
}

func (r *round) runCarts(running context.Context, load *sync.WaitGroup, seed uint64) {
	for n := range cartStudents {
		s := &student{round: r, id: r.cartStudent(n), random: rand.New(rand.NewPCG(seed, uint64(3000+n)))}
		load.Go(func() {
			for s.think(running) {
				request := s.decideOnCarts()
				s.follow(running, request, s.sendOnceOrTwice(request))
			}
		})
	}
}

// decideOnCarts often repeats an old request, which may be from before a rebuild.
func (s *student) decideOnCarts() *checker.Request {
	if len(s.asked) > 0 && s.random.IntN(4) == 0 {
		return s.asked[s.random.IntN(len(s.asked))]
	}
	if s.random.IntN(3) < len(s.courses) {
		course := s.courses[0]
		s.courses = s.courses[1:]
		return s.ask(checker.Request{Course: course, Drop: true})
	}
	items := s.wishes(s.random, 2+s.random.IntN(2))
	for _, old := range s.courses {
		if !slices.ContainsFunc(items, func(i checker.Item) bool { return i.Course == old || i.Alternate == old }) {
			items[0].Replaces = old
		}
	}
	return s.ask(checker.Request{Course: items[0].Course, Items: items})
}

// wishes makes up to three items, of which half have an alternate, and half would wait.
func (r *round) wishes(random *rand.Rand, count int) []checker.Item {
	order, items := random.Perm(len(r.history.Carted)), make([]checker.Item, count)
	for i := range items {
		if items[i] = (checker.Item{Course: r.history.Carted[order[2*i]], Waitlist: random.IntN(2) == 0}); random.IntN(2) == 0 {
			items[i].Alternate = r.history.Carted[order[2*i+1]]
		}
	}
	return items
}

func cartOf(items []checker.Item) []map[string]any {
	cart := make([]map[string]any, len(items))
	for i, item := range items {
		if cart[i] = (map[string]any{"courseId": item.Course, "replaces": item.Replaces, "waitlist": item.Waitlist}); item.Alternate != "" {
			cart[i]["alternates"] = []map[string]any{{"courseId": item.Alternate}}
		}
	}
	return cart
}

// noteCheckout also learns of what an unanswered request gave, from the refusals that it causes.
func (s *student) noteCheckout(request *checker.Request, answer checker.Attempt) {
	for i, told := range answer.Told {
		if told.Outcome == checker.Confirmed || told.Code == "NOT_ENROLLED" {
			s.courses = slices.DeleteFunc(s.courses, func(course string) bool { return course == request.Items[i].Replaces })
		}
		has := told.Outcome != checker.Refused || told.Code == "ALREADY_ENROLLED" || told.Code == "ALREADY_WAITLISTED"
		if has && !slices.Contains(s.courses, told.Course) {
			s.courses = append(s.courses, told.Course)
		}
	}
}

// metEveryOutcome passes once accepted checkouts have had a seat, an alternate, a swap, a wait, a refusal and a retry.
func (r *round) metEveryOutcome() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	met := map[string]bool{}
	for _, request := range r.history.Requests {
		for _, a := range request.Attempts {
			for i, told := range a.Told {
				switch {
				case !a.Accepted() || i >= len(request.Items):
				case a.Status == http.StatusConflict:
					met["retry"] = true
				case told.Outcome == checker.Confirmed && request.Items[i].Replaces != "":
					met["swap"] = true
				case told.Course == request.Items[i].Alternate:
					met["alternate"] = true
				default:
					met[told.Outcome] = true
				}
			}
		}
	}
	return unless(nil, len(met) == 6, "only %v", met)
}

// takeCartedSeats has latecomers take what the checkouts left. They must get exactly that.
func (r *round) takeCartedSeats(h *checker.History) {
	held, next := h.Held(), students
	for _, course := range h.Carted {
		require.Equal(r.t, h.Capacities[course]-held[course], r.takeAll(&next, course, ""), "free seats that could be taken in %s", course)
	}
}
