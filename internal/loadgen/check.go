package loadgen

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Check compares Postgres with the answers of a rush.
type Check struct {
	// DrainSeconds is from the last answer until Postgres had passed the whole log.
	DrainSeconds float64 `json:"drainSeconds"`
	Persisted    int     `json:"persisted"`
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
	_, err := r.target.awaitSystem(ctx, time.Minute+r.plan.Duration, "Postgres to catch up", func(s system) bool {
		return s.Lag != nil && s.Lag.Total == 0
	})
	return time.Since(r.began) - r.elapsed, err
}

// Check reads every enrollment back through the export, once Drain has returned.
func (r *Rush) Check(ctx context.Context, drained time.Duration) (Check, error) {
	check, expected := Check{DrainSeconds: drained.Seconds()}, map[pair]state{}
	for _, s := range r.senders {
		for _, o := range s.outcomes {
			expected[o.pair] = o.state
		}
	}
	err := r.eachSeat(ctx, func(p pair) {
		check.Persisted++
		if state, answered := expected[p]; !answered || state == cancelled {
			check.Unexpected++
		}
		delete(expected, p)
	})
	for _, state := range expected {
		if state == confirmed {
			check.Missing++
		}
	}
	return check, err
}

func (r *Rush) eachSeat(ctx context.Context, visit func(pair)) error {
	body, err := r.target.call(ctx, r.target.Admin, http.MethodGet, "/admin/export/enrollments", nil)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	number := func(id, kind string) (int32, bool) {
		digits, ours := strings.CutPrefix(id, r.plan.name+"-"+kind)
		n, err := strconv.ParseInt(digits, 10, 32)
		return int32(n), ours && err == nil
	}
	for rows := csv.NewReader(body); ; {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if course, ours := number(row[0], "C"); ours {
			if student, ours := number(row[1], "S"); ours {
				visit(pair{student, course})
			}
		}
	}
}
