package faults

import (
	"bytes"
	"net/http"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/tests/faults/checker"
	"registrar/tests/stack"
)

// window is a round with no load, in which commits are held back while what they rely on changes.
type window struct {
	*blow
	// cast are the students whom neither Postgres rejects nor staff remove.
	cast []*student
}

func newWindow(r *round) *window {
	w := &window{blow: &blow{round: r, alone: true}}
	for n := firstHeld; n < students; n++ {
		w.cast = append(w.cast, &student{round: r, id: r.student(n)})
	}
	// Redis must know the script, or a commit would go twice.
	w.want(checker.Confirmed, w.cast[len(w.cast)-1].add(len(courses)-1), 0)
	return w
}

func (s *student) add(course int) *checker.Request {
	return s.ask(checker.Request{Course: s.course(course)})
}

func (s *student) addOrWait() *checker.Request {
	return s.ask(checker.Request{Course: s.course(twoSeats), Waitlist: true})
}

func (s *student) drop(course int) *checker.Request {
	return s.ask(checker.Request{Course: s.course(course), Drop: true})
}

// want sends a request until it is decided, and requires an outcome or the code of a refusal.
func (w *window) want(result string, request *checker.Request, api int) {
	w.t.Helper()
	w.conclude(result, request, api, checker.Attempt{})
}

func (w *window) conclude(result string, request *checker.Request, api int, answer checker.Attempt) {
	w.t.Helper()
	w.must("a decision", func() error {
		if answer.Undecided() {
			answer = w.send(request, api)
		}
		return unless(nil, !answer.Undecided(), "%+v", answer)
	})
	switch {
	case answer.Original == http.StatusAccepted: // A duplicate names no outcome.
		w.awaitRow(result, request.Student, request.Course)
	case answer.Accepted():
		require.Equal(w.t, result, answer.Outcome)
	default:
		require.Equal(w.t, result, answer.Code)
	}
}

func (w *window) awaitRow(status, student, course string) {
	w.t.Helper()
	w.must("a row is stored", func() error {
		var stored string
		err := w.DB.QueryRow(w.ctx, "SELECT status FROM enrollments WHERE user_id = $1 AND course_id = $2", student, course).Scan(&stored)
		return unless(err, stored == status, "%s is %s in %s", student, stored, course)
	})
}

// heldCommit is on its way to Redis, and its process has finished reading.
type heldCommit struct {
	*window
	trap *stack.Trap
}

func (w *window) trapCommit(d draft, nodes ...*node) heldCommit {
	trap := trapRequest(nodes, func(request []byte) bool { return slices.Contains(draftsIn(request), d) })
	w.t.Cleanup(trap.Lose)
	return heldCommit{w, trap}
}

// release lets the commit go on, and returns Redis's reply, even if the process has stopped waiting for it.
func (h heldCommit) release() string {
	h.t.Helper()
	held := h.trap.Caught()
	reply := stack.SetTrap(stack.Replies, func(c stack.Catch) bool { return bytes.Equal(c.Request, held.Message) }, held.Proxy)
	defer reply.Deliver()
	h.trap.Deliver()
	h.catch(reply, h.nodes())
	return string(reply.Caught().Message)
}

func (h heldCommit) lands() {
	h.t.Helper()
	reply := h.release()
	require.Equal(h.t, 1, ranksIn([]byte(reply)), "changes made, by the reply %q", reply)
}

func (h heldCommit) isTurnedDown(with string) {
	h.t.Helper()
	reply := h.release()
	require.Zero(h.t, ranksIn([]byte(reply)), "changes made, by the reply %q", reply)
	require.Contains(h.t, reply, with)
}

// heldRequest is a request whose commit is held.
type heldRequest struct {
	heldCommit
	request *checker.Request
	api     int
	answer  chan checker.Attempt
}

// hold sends a request, and stops it once it has been decided to have a status.
func (w *window) hold(status string, request *checker.Request, api int) heldRequest {
	w.t.Helper()
	h, held := w.tryHold(status, request, api)
	require.True(w.t, held, "the fault missed: %s came to no commit as %s", request, status)
	return h
}

// tryHold reports false if the request is decided in another way.
func (w *window) tryHold(status string, request *checker.Request, api int) (_ heldRequest, held bool) {
	w.t.Helper()
	h := heldRequest{w.trapCommit(draft{request.Student, status, byStudent}, w.apis[api]), request, api, make(chan checker.Attempt, 1)}
	go func() {
		var answer checker.Attempt
		_ = poll(stack.Timeout, func() error {
			answer = w.send(request, api)
			return unless(nil, !answer.Undecided() || h.trap.Caught() != nil, "undecided")
		})
		h.answer <- answer
	}()
	w.must("a commit or an answer", func() error { return unless(nil, h.trap.Caught() != nil || len(h.answer) > 0, "neither came") })
	return h, h.trap.Caught() != nil
}

// ends requires a result. A process waits only a second for Redis, so it may take a retry to learn it.
func (h heldRequest) ends(result string) {
	h.t.Helper()
	h.conclude(result, h.request, h.api, <-h.answer)
}

// holdPromotion has a student drop a course, and stops whichever process first goes to promote the next one.
// With all, it stops any other that tries too. It also returns an API that is not the first process.
func (w *window) holdPromotion(leaving, next *student, course int, all bool) (_ heldCommit, freeAPI int) {
	w.t.Helper()
	h := w.trapCommit(draft{next.id, checker.Confirmed, byPromotion}, w.nodes()...)
	if all {
		h.trap.HoldAll()
	}
	w.want(checker.Cancelled, leaving.drop(course), 0)
	if w.catch(h.trap, w.nodes()) == w.apis[0] {
		return h, 1
	}
	return h, 0
}

// closeTerm sets the term's closing time, or clears it if that is nil.
func (w *window) closeTerm(at *time.Time) {
	w.t.Helper()
	require.NoError(w.t, w.staff(w.apis[1], http.MethodPut, "/admin/terms/"+w.term(), map[string]any{"maxCredits": creditLimit, "closesAt": at}).err())
}
