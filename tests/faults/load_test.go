package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"registrar/tests/faults/checker"
)

// About half of the students want each course at any time, so most of these are scarce.
var capacities = []int{2, 4, 6, 9, 12, 24}

const (
	students = 32
	// thinkTime is a student's mean pause, which makes for some 130 requests a second.
	thinkTime = 250 * time.Millisecond
)

func (r *round) course(n int) string  { return fmt.Sprintf("%sC%d", r.prefix, n) }
func (r *round) student(n int) string { return fmt.Sprintf("%sS%d", r.prefix, n) }

// student sends one request at a time, and goes by what they were last told.
type student struct {
	*round
	id      string
	random  *rand.Rand
	courses []string
	asked   []*checker.Request
}

func (s *student) run(running context.Context) {
	for s.think(running) {
		var request *checker.Request
		if len(s.asked) > 0 && s.random.IntN(8) == 0 {
			request = s.asked[s.random.IntN(len(s.asked))]
		} else {
			request = s.decide()
		}
		answer := s.sendOnceOrTwice(request)
		// Those who give up leave their change to the sweep.
		for retries := 8 * s.random.IntN(4); retries > 0 && answer.Undecided() && s.think(running); retries-- {
			answer = s.send(request, s.random.IntN(2))
		}
		if answer.Status == http.StatusAccepted {
			s.note(request, answer.Outcome)
		}
	}
}

func (s *student) think(running context.Context) bool {
	return pause(running, time.Duration(s.random.Int64N(int64(2*thinkTime))))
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
	request := &checker.Request{Key: fmt.Sprint("key-", len(s.asked)), Student: s.id, Course: s.course(s.random.IntN(len(capacities)))}
	// One in ten does what makes no sense, such as adding a course again.
	request.Drop = slices.Contains(s.courses, request.Course) != (s.random.IntN(10) == 0)
	if !request.Drop {
		request.Waitlist = s.random.IntN(2) == 0
		if len(s.courses) > 0 && s.random.IntN(3) == 0 {
			if old := s.courses[s.random.IntN(len(s.courses))]; old != request.Course {
				request.Replaces = old
			}
		}
	}
	s.asked = append(s.asked, request)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.history.Requests = append(s.history.Requests, request)
	return request
}

func (s *student) note(request *checker.Request, outcome string) {
	s.courses = slices.DeleteFunc(s.courses, func(course string) bool {
		return course == request.Course || (course == request.Replaces && outcome == checker.Confirmed)
	})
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

func (r *round) send(request *checker.Request, api int) checker.Attempt {
	method, path := http.MethodPost, "/enrollments"
	var body any = map[string]any{"courseId": request.Course, "waitlist": request.Waitlist, "replaces": request.Replaces}
	if request.Drop {
		method, path, body = http.MethodDelete, path+"/"+request.Course, nil
	}
	attempt := checker.Attempt{Sent: r.elapsed()}
	response, err := try(r.ctx, r.apis[api].Load().As(request.Student).Key(request.Key), method, path, body)
	attempt.Ended = r.elapsed()
	if err == nil {
		var answer struct {
			Outcome  string
			Original struct{ Status int }
		}
		if err := json.Unmarshal(response.Body, &answer); err != nil {
			r.t.Errorf("a %d came with %q", response.Status, response.Body)
		}
		attempt.Status, attempt.Outcome, attempt.Original = response.Status, answer.Outcome, answer.Original.Status
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	request.Attempts = append(request.Attempts, attempt)
	r.answers[attempt.Status]++
	return attempt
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
