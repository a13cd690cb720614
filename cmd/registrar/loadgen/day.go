package loadgen

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
)

// kind is what a request of the day is for.
type kind string

const (
	searching   kind = "search"
	checking    kind = "check"
	checkingOut kind = "checkout"
	// retrying sends the checkout again with its key, as a student does who missed the answer.
	retrying kind = "retry"
	swapping kind = "swap"
	dropping kind = "drop"
)

var kinds = []kind{searching, checking, checkingOut, retrying, swapping, dropping}

const (
	// maxTries of one request take some three minutes.
	maxTries = 20
	// maxSilence ends a day on which no student has been answered for this long.
	maxSilence = 2 * time.Minute
)

// tally is what one connection has seen of one kind of request.
type tally struct {
	answers map[answer]int
	// latencies run from a request's first try to its decision.
	latencies []time.Duration
}

// sendDay lets each student in as soon as a connection is free, or when the rate has them due.
func (r *Rush) sendDay(ctx context.Context) {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	silence := time.AfterFunc(maxSilence, giveUp)
	defer silence.Stop()
	free := make(chan *sender, len(r.senders))
	for _, s := range r.senders {
		s.tallies, s.items = map[kind]*tally{}, map[string]int{}
		for _, k := range kinds {
			s.tallies[k] = &tally{answers: map[answer]int{}}
		}
		free <- s
	}
	var visiting sync.WaitGroup
	defer visiting.Wait()
	for i := 0; i < r.plan.Students && ctx.Err() == nil; i++ {
		s := &student{Rush: r, visit: &r.plan.day.visits[i], number: int32(i), free: free}
		if r.plan.Rate > 0 {
			s.due = r.began.Add(time.Duration(i) * time.Second / time.Duration(r.plan.Rate))
			time.Sleep(time.Until(s.due))
		}
		s.sender = <-free
		visiting.Go(func() {
			if s.register(ctx) {
				s.sender.finished++
				silence.Reset(maxSilence)
			}
			s.sender.outcomes = append(s.sender.outcomes, s.outcomes...)
			free <- s.sender
		})
	}
}

// student is a visit under way. It holds one connection, except while it waits to try again.
type student struct {
	*Rush
	*visit
	number int32
	sender *sender
	free   chan *sender
	// due is when the rate had the first request due, until that is sent.
	due time.Time

	outcomes []outcome
	// seat is the first that the checkout gave, and item its place in the cart.
	seat *enrollment.Choice
	item int
}

// register reports whether every request was decided.
func (s *student) register(ctx context.Context) bool {
	for _, query := range s.searches {
		if s.ask(ctx, searching, "GET", "/catalog/offerings?"+query, "", "").undecided() {
			return false
		}
	}
	if s.searches != nil && s.ask(ctx, checking, "POST", "/checkouts/check", "", s.body).undecided() {
		return false
	}
	if !s.checkOut(ctx, checkingOut) {
		return false
	}
	switch {
	case s.then == "":
		return true
	case s.then == retrying || s.seat == nil:
		return s.checkOut(ctx, retrying)
	case s.then == swapping && s.instead[s.item].CourseID != "":
		instead := s.instead[s.item]
		if instead.CourseID == s.seat.CourseID { // They were given it as their alternate.
			instead = s.cart[s.item].Choice
		}
		body := bodyText(enrollment.Wish{Choice: instead, Replaces: s.seat.CourseID})
		return s.noteChange(s.ask(ctx, swapping, "POST", "/enrollments", "swap", body), sectionsOf(instead))
	}
	return s.noteChange(s.ask(ctx, dropping, "DELETE", "/enrollments/"+url.PathEscape(s.seat.CourseID), "drop", ""), nil)
}

// ask sends a request until it is decided, and waits between tries as the web app does.
func (s *student) ask(ctx context.Context, k kind, method, path, key, body string) answer {
	began := time.Now()
	if !s.due.IsZero() {
		began, s.due = s.due, time.Time{}
	}
	for try := 0; ; try++ {
		c, sent := s.sender, time.Now()
		a := c.roundTrip(ctx, c.compose(s.number, method, path, key, body), sent)
		if k == searching && a.status == http.StatusOK && bytes.HasPrefix(c.response.Body(), []byte(`{"content":[]`)) {
			a.code = "with no match"
		}
		c.count(a, time.Since(sent))
		c.tallies[k].answers[a]++
		if s.answered.Add(1); a.status == http.StatusAccepted {
			s.accepted.Add(1)
		}
		if !a.undecided() && a.status != http.StatusTooManyRequests {
			c.tallies[k].latencies = append(c.tallies[k].latencies, time.Since(began))
			return a
		}
		if try+1 == maxTries || s.backOff(ctx, try, a) != nil {
			return answer{}
		}
	}
}

func (s *student) backOff(ctx context.Context, try int, a answer) error {
	wait := min(500*time.Millisecond<<try, 8*time.Second)
	if seconds, err := strconv.Atoi(string(s.sender.response.Header.Peek("Retry-After"))); err == nil && a.status != 0 {
		wait = max(wait, time.Duration(seconds)*time.Second)
	}
	s.free <- s.sender
	err := sleep(ctx, wait+rand.N(wait/2))
	s.sender = <-s.free
	return errors.Join(err, ctx.Err())
}

// decision is what the day reads of the answer to a change.
type decision struct {
	Items    []decided `json:"items"`
	Moves    []decided `json:"moves"`
	Original struct {
		Status int `json:"status"`
	} `json:"original"`
}

type decided struct {
	CourseID string            `json:"courseId"`
	Outcome  enrollment.Status `json:"outcome"`
	Code     string            `json:"code"`
}

// decision reads the last answer. One that can't be read promises nothing, so the check finds its seats unexpected.
func (s *student) decision(a answer) (d decision, accepted bool) {
	_ = json.Unmarshal(s.sender.response.Body(), &d)
	return d, a.status == http.StatusAccepted || d.Original.Status == http.StatusAccepted
}

func (s *student) expect(state state, courseIDs ...string) {
	for _, id := range courseIDs {
		if course, known := s.plan.day.numbers[id]; known {
			s.outcomes = append(s.outcomes, outcome{pair{s.number, course}, state})
		}
	}
}

func (s *student) checkOut(ctx context.Context, k kind) bool {
	a := s.ask(ctx, k, "POST", "/checkouts", "checkout", s.body)
	if a.undecided() {
		// A retry of an accepted checkout can change nothing.
		if s.seat == nil {
			for id := range enrollment.Courses(s.cart) {
				s.expect(open, id)
			}
		}
		return false
	}
	if s.seat != nil {
		return true
	}
	d, accepted := s.decision(a)
	for i, item := range d.Items[:min(len(d.Items), len(s.cart))] {
		name, wish := item.Code, &s.cart[i]
		for n := range wish.Choices() {
			if choice := wish.Nth(n); accepted && item.Outcome == enrollment.Confirmed && choice.CourseID == item.CourseID {
				name = []string{firstChoice, alternate}[min(n, 1)]
				if s.expect(confirmed, sectionsOf(*choice)...); s.seat == nil {
					s.seat, s.item = choice, i
				}
			}
		}
		if k == checkingOut {
			s.sender.items[name]++
		}
	}
	if s.seat != nil {
		if s.sender.seated++; s.sample.Load() == nil {
			s.sample.Store(&promise{pair{s.number, s.plan.day.numbers[s.seat.CourseID]}, time.Now()})
		}
	}
	return true
}

// noteChange follows the answer to a swap of the seat for some courses, or to its drop.
func (s *student) noteChange(a answer, taken []string) bool {
	if a.undecided() {
		s.expect(open, append(sectionsOf(*s.seat), taken...)...)
		return false
	}
	if d, accepted := s.decision(a); accepted {
		// A lab that can be taken alone may stay, and a retry's 409 has no moves to say so.
		if d.Moves == nil {
			s.expect(open, s.seat.With...)
		}
		for _, move := range d.Moves {
			if move.Outcome == enrollment.Cancelled {
				s.expect(cancelled, move.CourseID)
			}
		}
		s.expect(cancelled, s.seat.CourseID)
		s.expect(confirmed, taken...)
	}
	return true
}
