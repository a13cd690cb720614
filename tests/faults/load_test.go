package faults

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"registrar/tests/faults/checker"
)

const (
	students = 32
	// thinkTime is a student's mean pause, which makes for some 130 requests a second.
	thinkTime = 250 * time.Millisecond
)

// student mostly sends one request at a time, and goes by what they were last told.
type student struct {
	*round
	id     string
	random *rand.Rand
	// courses are those that they sit in or wait for, and seats the former.
	courses, seats []string
	asked          []*checker.Request
}

func (s *student) run(running context.Context) {
	for s.think(running) {
		if rivals := s.rivals(); len(rivals) > 0 && s.random.IntN(6) == 0 {
			s.addBoth(running, rivals[s.random.IntN(len(rivals))])
			continue
		}
		var request *checker.Request
		if len(s.asked) > 0 && s.random.IntN(8) == 0 {
			request = s.asked[s.random.IntN(len(s.asked))]
		} else {
			request = s.decide()
		}
		s.follow(running, request, s.sendOnceOrTwice(request))
	}
}

// follow retries a request whose outcome is open. Those who give up leave their change to the sweep.
func (s *student) follow(running context.Context, request *checker.Request, answer checker.Attempt) {
	for retries := 4 * s.random.IntN(4); retries > 0 && answer.Undecided() && s.backOff(running); retries-- {
		answer = s.send(request, s.random.IntN(2))
	}
	if request.Items != nil {
		s.noteCheckout(request, answer)
	} else if answer.Status == http.StatusAccepted {
		s.note(request, answer.Outcome)
	}
}

// rivals lists the pairs of courses of which the student has credits left for either, but not for both.
func (s *student) rivals() (pairs [][2]string) {
	left, credits := creditLimit, s.history.Term.Credits
	for _, course := range s.seats {
		left -= credits[course]
	}
	wanted := func(course string) bool { return !slices.Contains(s.courses, course) && credits[course] <= left }
	for n := range courses {
		for m := range n {
			if a, b := s.course(m), s.course(n); wanted(a) && wanted(b) && credits[a]+credits[b] > left {
				pairs = append(pairs, [2]string{a, b})
			}
		}
	}
	return pairs
}

// addBoth sends an add to each process at once.
func (s *student) addBoth(running context.Context, rivals [2]string) {
	var (
		requests [2]*checker.Request
		answers  [2]checker.Attempt
		sending  sync.WaitGroup
	)
	for api, course := range rivals {
		requests[api] = s.ask(checker.Request{Course: course})
		sending.Go(func() { answers[api] = s.send(requests[api], api) })
	}
	sending.Wait()
	for api, request := range requests {
		s.follow(running, request, answers[api])
	}
}

func (s *student) think(running context.Context) bool {
	return pause(running, time.Duration(s.random.Int64N(int64(2*thinkTime))))
}

// backOff is longer than a thought, which leaves the processor to whatever mends an outage.
func (s *student) backOff(running context.Context) bool {
	return pause(running, time.Duration(s.random.Int64N(int64(4*thinkTime))))
}

func pause(running context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-running.Done():
		return false
	}
}

func (s *student) decide() *checker.Request {
	request := checker.Request{Course: s.course(s.random.IntN(len(courses)))}
	// One in ten does what makes no sense, such as adding a course again.
	request.Drop = slices.Contains(s.courses, request.Course) != (s.random.IntN(10) == 0)
	// They don't hear of promotions, so some who mean to leave a waitlist have a seat by then.
	if request.Drop && s.random.IntN(3) == 0 {
		if request.IfStatus = checker.Waitlisted; slices.Contains(s.seats, request.Course) {
			request.IfStatus = checker.Confirmed
		}
	}
	if !request.Drop {
		request.Waitlist = s.random.IntN(2) == 0
		if len(s.courses) > 0 && s.random.IntN(3) == 0 {
			if old := s.courses[s.random.IntN(len(s.courses))]; old != request.Course {
				request.Replaces = old
			}
		}
	}
	return s.ask(request)
}

// ask gives a request its key, and its place in the history.
func (s *student) ask(intent checker.Request) *checker.Request {
	request := &intent
	request.Key, request.Student = fmt.Sprint("key-", len(s.asked)), s.id
	if request.Staff != "" { // Their keys are one set, whomever they act for.
		request.Key += "-" + s.id
	}
	s.asked = append(s.asked, request)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.history.Requests = append(s.history.Requests, request)
	return request
}

func (s *student) note(request *checker.Request, outcome string) {
	moved := func(course string) bool {
		return course == request.Course || (course == request.Replaces && outcome == checker.Confirmed)
	}
	s.courses, s.seats = slices.DeleteFunc(s.courses, moved), slices.DeleteFunc(s.seats, moved)
	if outcome == checker.Confirmed {
		s.seats = append(s.seats, request.Course)
	}
	if !request.Drop {
		s.courses = append(s.courses, request.Course)
	}
}

// sendOnceOrTwice now and then sends a request to both processes at once, as a double click would.
func (s *student) sendOnceOrTwice(request *checker.Request) checker.Attempt {
	var twin sync.WaitGroup
	defer twin.Wait()
	api := s.random.IntN(2)
	if s.random.IntN(16) == 0 {
		twin.Go(func() { s.send(request, 1-api) })
	}
	return s.send(request, api)
}

func routeOf(request *checker.Request) (method, path string, body any) {
	const reason = "Generated"
	add := map[string]any{"courseId": request.Course, "replaces": request.Replaces, "with": strings.Fields(request.With)}
	if request.Credits != 0 {
		add["credits"] = request.Credits
	}
	switch {
	case request.Items != nil:
		return http.MethodPost, "/checkouts", map[string]any{"items": cartOf(request.Items)}
	case request.Amend:
		return http.MethodPatch, "/enrollments/" + request.Course, map[string]any{"credits": request.Credits}
	case request.Staff != "" && request.Drop:
		return http.MethodDelete, "/admin/enrollments/" + request.Course + "/" + request.Student + "?reason=" + reason, nil
	case request.Staff != "":
		add["userId"], add["reason"], add["overCapacity"] = request.Student, reason, request.OverCapacity
		return http.MethodPost, "/admin/enrollments", add
	case request.IfStatus != "":
		return http.MethodDelete, "/enrollments/" + request.Course + "?ifStatus=" + request.IfStatus, nil
	case request.Drop:
		return http.MethodDelete, "/enrollments/" + request.Course, nil
	}
	add["waitlist"] = request.Waitlist
	return http.MethodPost, "/enrollments", add
}

func (r *round) send(request *checker.Request, api int) checker.Attempt {
	method, path, body := routeOf(request)
	attempt := checker.Attempt{Process: r.apis[api].name, Sent: r.elapsed()}
	response, err := try(r.ctx, r.apis[api].Load().As(cmp.Or(request.Staff, request.Student)).Key(request.Key), method, path, body)
	attempt.Ended = r.elapsed()
	if err == nil {
		var answer struct {
			Outcome, Code string
			Original      struct{ Status int }
			Items         []checker.Told
		}
		if err := json.Unmarshal(response.Body, &answer); err != nil {
			r.t.Errorf("a %d came with %q", response.Status, response.Body)
		}
		attempt.Status, attempt.Code, attempt.Outcome, attempt.Original = response.Status, answer.Code, answer.Outcome, answer.Original.Status
		attempt.Told = answer.Items
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	request.Attempts = append(request.Attempts, attempt)
	r.answers[attempt.Status]++
	if slices.Contains(ruleRefusals, attempt.Code) {
		r.refusals[attempt.Code]++
	}
	return attempt
}

// metEveryRule passes once each of the rules has refused someone.
func (r *round) metEveryRule() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return unless(nil, len(r.refusals) == len(ruleRefusals), "of %v, only %v", ruleRefusals, r.refusals)
}

// answered returns a check that passes once students have had n more answers with a status.
func (r *round) answered(n, status int) func() error {
	count := func() int {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.answers[status]
	}
	before := count()
	return func() error {
		got := count() - before
		return unless(nil, got >= n, "only %d answers of %d", got, status)
	}
}
