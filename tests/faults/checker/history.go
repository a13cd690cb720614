// Package checker judges a run of the fault suite: what clients were told, against what Postgres kept.
// It shares no code with the product, so that a mistake there can't excuse itself here.
package checker

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// The states of a pair.
const (
	Confirmed  = "CONFIRMED"
	Waitlisted = "WAITLISTED"
	Offered    = "OFFERED"
	Cancelled  = "CANCELLED"
)

// History is all that is known of a run once its faults are over.
type History struct {
	Term     Term
	Sections Sections
	Reserves Reserves
	Offers   Offers
	// Carted are the courses that checkouts or a draw give, to students who ask for no others.
	Carted []string
	// Desk are the courses in which staff act for students and students choose their credits. They have no waitlists.
	Desk     []string
	Jobs     []Job
	Requests []*Request
	Bars     []Bar
	// Removed are the students that staff removed, and Poisoned those whose rows Postgres was made to reject.
	Removed, Poisoned []string

	Journal     []Change
	Commits     []Commit
	DeadLetters []DeadLetter
	// Rows, Capacities and OnHold are the final state. Every course is active by then, and the term open.
	Rows       []Row
	Capacities map[string]int
	OnHold     []string
	// Pooled says which courses are in the pool. Its own capacity is among the others.
	Pooled map[string]bool
}

// Request is one intent of a student, under one idempotency key.
type Request struct {
	Key, Student, Course string
	Drop, Waitlist       bool
	Replaces             string
	// IfStatus is the only status that a drop may end.
	IfStatus string
	// With is a lab to take along.
	With string
	// Items make it a checkout, and Course is then the first of them.
	Items []Item
	// Credits are those chosen. With Amend, they are all that is to change.
	Credits float64
	Amend   bool
	// Staff is who asks in the student's place, and may do so OverCapacity.
	Staff        string
	OverCapacity bool
	Attempts     []Attempt
}

// Attempt is one sending of a request. Its times count from the start of the run.
type Attempt struct {
	Process     string
	Sent, Ended time.Duration
	// Status is 0 if no answer came.
	Status int
	// Code comes with an error.
	Code string
	// Outcome comes with a 202, and Original, the first answer's status, with a 409.
	Outcome  string
	Original int
	// Told comes with every decision on a checkout.
	Told []Told
}

// Stamp orders changes.
type Stamp struct{ Epoch, Seq int64 }

func (s Stamp) compare(o Stamp) int {
	return cmp.Or(cmp.Compare(s.Epoch, o.Epoch), cmp.Compare(s.Seq, o.Seq))
}

// Row is a row of enrollments.
type Row struct {
	Student, Course, Status string
	Stamp
	Seat
}

// Seat marks one that came from a reserve, was given beyond the capacity, or has chosen credits.
type Seat struct {
	Reserve, OverCapacityBy string
	Credits                 float64
}

// guarded reports whether the row has to fit the capacity.
func (r Row) guarded() bool {
	return (r.Status == Confirmed || r.Status == Offered) && r.OverCapacityBy == ""
}

// apart reports whether a course is one that only some students ask for, and they for none of the term's own.
func (h *History) apart(course string) bool {
	return h.Sections.has(course) || h.Reserves.has(course) || h.Offers.has(course) || slices.Contains(h.Carted, course) ||
		slices.Contains(h.Desk, course) || h.ofJob(course)
}

// Change is an entry of the journal. The same change may be there more than once.
type Change struct {
	Student, Actor string
	Stamp
	// Moves begin with the one that was asked for.
	Moves             []Move
	Promotion, Expiry bool
	// KeyDigest is empty for a change that no request asked for.
	KeyDigest string
	Parked    bool
}

// Move is what a change does to one of its student's courses.
type Move struct {
	Course, Status string
	// Replaces is the course that a waiting student gives up at promotion.
	Replaces string
	Seat
	// Deadline is an offer's, counted from the start of the run.
	Deadline time.Duration
}

// Commit is what one transaction wrote.
type Commit struct {
	Rows       []Row
	Capacities map[string]int
	Pooled     map[string]bool
}

// DeadLetter is a change that Postgres rejected.
type DeadLetter struct {
	Student string
	Stamp
	State, Error string
}

// Accepted reports whether the answer promises that the request takes effect.
func (a Attempt) Accepted() bool {
	return a.Status == http.StatusAccepted || a.Original == http.StatusAccepted
}

// Undecided reports whether the client has to try again to learn what happened.
func (a Attempt) Undecided() bool { return a.Status == 0 || a.Status == http.StatusServiceUnavailable }

func (a Attempt) refused() bool {
	return !a.Accepted() && slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusConflict}, a.Status)
}

// began is when the request was first sent.
func (r *Request) began() time.Duration {
	began := time.Duration(endOfRun)
	for _, a := range r.Attempts {
		began = min(began, a.Sent)
	}
	return began
}

// acceptance returns the first answer that accepted the request.
func (r *Request) acceptance() (first Attempt, found bool) {
	for _, a := range r.Attempts {
		if a.Accepted() && (!found || a.Ended < first.Ended) {
			first, found = a, true
		}
	}
	return first, found
}

// outcome is the status that a 202 named, or empty if none arrived.
func (r *Request) outcome() (status string) {
	for _, a := range r.Attempts {
		status = cmp.Or(status, a.Outcome)
	}
	return status
}

// open reports whether a request that nobody accepted may have acted all the same. A later refusal
// settles a 503, but not an attempt without an answer, which may still be on its way.
func (r *Request) open() bool {
	return slices.ContainsFunc(r.Attempts, func(a Attempt) bool {
		return a.Status == 0 || (a.Undecided() && !r.refusedAfter(a))
	})
}

func (r *Request) refusedAfter(a Attempt) bool {
	return slices.ContainsFunc(r.Attempts, func(later Attempt) bool { return later.refused() && later.Sent >= a.Ended })
}

func (r *Request) actor() string { return cmp.Or(r.Staff, r.Student) }

// digest is the request's key as the journal has it.
func (r *Request) digest() string {
	sum := sha256.Sum256([]byte(r.actor() + "\x1f" + r.Key))
	return base64.RawURLEncoding.EncodeToString(sum[:15])
}

func (r *Request) String() string { return fmt.Sprintf("%+v", *r) }
