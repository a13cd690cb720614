package faults

import (
	"cmp"
	"context"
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

// A few more students wait for two courses that offer their seats, and answer around the deadline.
const (
	offerStudents = 10
	offerLasts    = time.Second
)

var offerSeats = []int{1, 3}

func (r *round) offerStudent(n int) string { return fmt.Sprint(r.prefix, "Q", n) }

func (r *round) setUpOffers(lasts time.Duration) {
	users := []byte("userId,username,email\n")
	for n := range offerStudents {
		users = fmt.Appendf(users, "%[1]s,Generated student,%[1]s@example.edu\n", r.offerStudent(n))
	}
	r.asAdmin(http.MethodPost, "/admin/import/users", string(users))
	for n, seats := range offerSeats {
		course := fmt.Sprint(r.prefix, "O", n)
		r.asAdmin(http.MethodPost, "/courses", map[string]any{
			"courseId": course, "courseName": "Generated course", "totalCapacity": seats, "termId": r.term(), "offerHours": lasts.Hours(),
		})
		r.history.Offers.Courses = append(r.history.Offers.Courses, course)
	}
}

// endOffers spares the round a wait for one deadline after another. The offers that are open must still run out.
func (r *round) endOffers() {
	r.history.Offers.Until = cmp.Or(r.history.Offers.Until, r.elapsed())
	for _, course := range r.history.Offers.Courses {
		r.asAdmin(http.MethodPatch, "/courses/"+course, map[string]any{"offerHours": 0})
	}
}

func (r *round) runOffers(running context.Context, load *sync.WaitGroup, seed uint64) {
	for n := range offerStudents {
		s := &student{round: r, id: r.offerStudent(n), random: rand.New(rand.NewPCG(seed, uint64(4000+n)))}
		course := r.history.Offers.Courses[n%len(offerSeats)]
		load.Go(func() {
			for s.think(running) {
				s.pursue(running, course)
			}
		})
	}
}

// ownPlace is what a student's list says of a course.
type ownPlace struct {
	CourseID       string
	Position       int
	OfferExpiresAt time.Time
}

// look returns the zero place if the student has none.
func (s *student) look(course string, api int) (ownPlace, error) {
	var places []ownPlace
	err := call(s.ctx, s.apis[api].Load().As(s.id), http.MethodGet, "/users/"+s.id+"/enrollments?current=true", nil, &places)
	if i := slices.IndexFunc(places, func(p ownPlace) bool { return p.CourseID == course }); i >= 0 {
		return places[i], err
	}
	return ownPlace{}, err
}

// pursue joins the list, answers an offer, or gives up the seat.
func (s *student) pursue(running context.Context, course string) {
	switch place, err := s.look(course, s.random.IntN(2)); {
	case err != nil || place.Position > 0:
	case !place.OfferExpiresAt.IsZero():
		s.answerOffer(running, place)
	default:
		request := s.ask(checker.Request{Course: course, Drop: place.CourseID != "", Waitlist: place.CourseID == ""})
		s.follow(running, request, s.sendOnceOrTwice(request))
	}
}

// answerOffer accepts, declines, does both at once through the two processes, or lets the offer run out. Half of the
// answers are sent within 50 ms of the deadline.
func (s *student) answerOffer(running context.Context, offer ownPlace) {
	drops := [][]bool{{false}, {false}, {true}, {false, true}, nil}[s.random.IntN(5)]
	if drops == nil || s.random.IntN(2) == 0 {
		pause(running, time.Until(offer.OfferExpiresAt)+time.Duration(s.random.IntN(100)-50)*time.Millisecond)
	}
	var sending sync.WaitGroup
	requests, answers, first := make([]*checker.Request, len(drops)), make([]checker.Attempt, len(drops)), s.random.IntN(2)
	for i, drop := range drops {
		requests[i] = s.ask(checker.Request{Course: offer.CourseID, Drop: drop})
		sending.Go(func() { answers[i] = s.send(requests[i], (first+i)%2) })
	}
	sending.Wait()
	for i, request := range requests {
		s.follow(running, request, answers[i])
	}
}

// endedOffersEveryWay passes once Postgres has seen an offer accepted, one declined and one run out.
func (r *round) endedOffersEveryWay() error {
	h, err := r.observe()
	if err != nil {
		return err
	}
	ends, offered := map[string]int{}, map[[2]string]bool{}
	for _, c := range h.Journal {
		pair := [2]string{c.Student, c.Moves[0].Course}
		if offered[pair] && c.Expiry {
			ends[byExpiry]++
		} else if offered[pair] {
			ends[c.Moves[0].Status]++
		}
		offered[pair] = c.Moves[0].Status == checker.Offered
	}
	return unless(nil, ends[checker.Confirmed] > 0 && ends[checker.Cancelled] > 0 && ends[byExpiry] > 0, "offers ended only as %v", ends)
}

// takeUnofferedSeats has latecomers take what is free. They must get exactly that.
func (r *round) takeUnofferedSeats(h *checker.History) {
	next := students
	for _, course := range h.Offers.Courses {
		require.Equal(r.t, h.Capacities[course]-h.Held()[course], r.takeAll(&next, course, ""), "free seats that could be taken in %s", course)
	}
}

func expires(request []byte) bool {
	return slices.ContainsFunc(draftsIn(request), func(d draft) bool { return d.cause == byExpiry })
}

// The ledger has ended an offer, and forgets that before anyone else knows. The students go on answering theirs.
func killWorkerAtExpiry(b *blow) {
	trap := trapAt(b.workers[:], stack.Replies, func(c stack.Catch) bool { return expires(c.Request) && ranksIn(c.Message) > 0 })
	defer trap.Lose()
	if worker := b.catch(trap, b.workers[:]); worker != nil {
		worker.Load().Kill()
		flushRedis(b)
		b.restart(worker)
	}
}

// queueForOffer fills the course of one seat, and has the rest wait for it in order.
func (w *window) queueForOffer(lasts time.Duration, waiting int) (course string, holder *student, queue []*student) {
	w.setUpOffers(lasts)
	course, holder = w.history.Offers.Courses[0], &student{round: w.round, id: w.offerStudent(0)}
	w.want(checker.Confirmed, holder.ask(checker.Request{Course: course}), 0)
	for n := range waiting {
		queue = append(queue, &student{round: w.round, id: w.offerStudent(n + 1)})
		w.want(checker.Waitlisted, queue[n].ask(checker.Request{Course: course, Waitlist: true}), 0)
	}
	return course, holder, queue
}

func (w *window) awaitWritten(status, student, course string) {
	w.t.Helper()
	w.must("a row is written", func() error {
		return w.DB.QueryRow(w.ctx, "SELECT FROM watch.writes WHERE user_id = $1 AND course_id = $2 AND status = $3", student, course, status).Scan()
	})
}

func expireBeforeAcceptance(w *window) {
	course, holder, queue := w.queueForOffer(2*time.Second, offerStudents-1)
	w.want(checker.Cancelled, holder.ask(checker.Request{Course: course, Drop: true}), 0)
	// On a slow machine an offer may run out before it is answered. The next student then tries.
	for n, s := range queue[:len(queue)-1] {
		w.awaitWritten(checker.Offered, s.id, course)
		accept, held := w.tryHold(checker.Confirmed, s.ask(checker.Request{Course: course}), 0)
		if held {
			w.awaitWritten(checker.Offered, queue[n+1].id, course)
			w.endOffers()
			accept.isTurnedDown(staleReply)
			accept.ends("COURSE_FULL")
			return
		}
		accept.trap.Lose()
	}
	w.t.Fatal("the fault missed: no acceptance came in time")
}

func declineBeforeExpiry(w *window) {
	course, holder, queue := w.queueForOffer(time.Millisecond, 2)
	expiry := w.trapCommit(draft{queue[0].id, checker.Cancelled, byExpiry}, w.workers[:]...)
	expiry.trap.HoldAll()
	w.want(checker.Cancelled, holder.ask(checker.Request{Course: course, Drop: true}), 0)
	w.catch(expiry.trap, w.workers[:])
	w.want("OFFER_EXPIRED", queue[0].ask(checker.Request{Course: course}), 0)
	w.endOffers()
	w.want(checker.Cancelled, queue[0].ask(checker.Request{Course: course, Drop: true}), 0)
	w.awaitRow(checker.Confirmed, queue[1].id, course)
	expiry.isTurnedDown(staleReply)
}
