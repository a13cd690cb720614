package loadgen

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"registrar/internal/export/guard"
)

// Check compares Postgres with the answers of a rush.
type Check struct {
	// DrainSeconds is from the last answer until Postgres had passed the whole log.
	DrainSeconds float64 `json:"drainSeconds"`
	// Persisted counts a linked set once, but in the scenario Day each of its sections.
	Persisted int `json:"persisted"`
	// Missing got a 202 for a seat, and have none.
	Missing int `json:"missing"`
	// Unexpected have a seat, though they never got a 202 for it, or got one for its drop.
	Unexpected int `json:"unexpected"`
}

// Err is nil if every 202 was kept.
func (c Check) Err() error {
	if c.Missing+c.Unexpected == 0 {
		return nil
	}
	return fmt.Errorf("%d accepted enrollments are not in Postgres, and %d are there that should not be", c.Missing, c.Unexpected)
}

// Drain waits for Postgres to pass the whole log.
func (r *Rush) Drain(ctx context.Context) (time.Duration, error) {
	_, err := r.target.awaitSystem(ctx, time.Minute+r.plan.length(), "Postgres to catch up", func(s system) bool {
		return s.Lag != nil && s.Lag.Total == 0
	})
	return r.Since() - r.elapsed, err
}

// Since is the time since the rush began.
func (r *Rush) Since() time.Duration { return time.Since(r.began) }

// Seats passes each stored enrollment to visit, until that returns false.
type Seats func(ctx context.Context, visit func(courseID, userID string) bool) error

// Check compares the answers with the seats of the rehearsal's students in its courses, once Drain has returned.
func (r *Rush) Check(ctx context.Context, drained time.Duration, seats Seats) (Check, error) {
	check, expected := Check{DrainSeconds: drained.Seconds()}, map[pair]state{}
	for _, s := range r.senders {
		for _, o := range s.outcomes {
			expected[o.pair] = o.state
		}
	}
	courses := map[string]int32{}
	for i, id := range r.plan.courses {
		courses[id] = int32(i)
	}
	type seat struct {
		student  int32
		courseID string
	}
	lacking := map[seat]bool{}
	for p, state := range expected {
		for _, id := range r.plan.with[r.plan.courses[p.course]] {
			if state == confirmed {
				lacking[seat{p.student, id}] = true
			}
		}
	}
	err := seats(ctx, func(courseID, userID string) bool {
		course, asked := courses[courseID]
		student, ours := r.plan.studentNumber(userID)
		if ours && !asked {
			delete(lacking, seat{student, courseID})
		} else if ours {
			p := pair{student, course}
			check.Persisted++
			if state, answered := expected[p]; !answered || state == cancelled {
				check.Unexpected++
			}
			delete(expected, p)
		}
		return true
	})
	check.Missing = len(lacking)
	for _, state := range expected {
		if state == confirmed {
			check.Missing++
		}
	}
	return check, err
}

// ExportedSeats is Seats, through the server's export.
func (t Target) ExportedSeats(ctx context.Context, visit func(courseID, userID string) bool) error {
	body, err := t.call(ctx, t.Admin, http.MethodGet, "/admin/export/enrollments", nil)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	for rows := csv.NewReader(body); ; {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || !visit(guard.Remove(row[0]), guard.Remove(row[1])) {
			return err
		}
	}
}
