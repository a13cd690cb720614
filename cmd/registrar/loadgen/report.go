package loadgen

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// Report is the result of a rehearsal.
type Report struct {
	Scenario    Scenario `json:"scenario"`
	Rate        int      `json:"rate"`
	Connections int      `json:"connections"`
	Seconds     float64  `json:"seconds"`
	Requests    int      `json:"requests"`
	Accepted    int      `json:"accepted"`
	// Unsent requests were due, but their connection was still waiting for earlier answers at the end.
	Unsent            int     `json:"unsent"`
	RequestsPerSecond float64 `json:"requestsPerSecond"`
	AcceptedPerSecond float64 `json:"acceptedPerSecond"`
	// Seats are the items that checkouts were given. Only the scenarios Carts and Day have them.
	Seats          int     `json:"seats,omitempty"`
	SeatsPerSecond float64 `json:"seatsPerSecond,omitempty"`
	// Answers counts by status and code.
	Answers map[string]int `json:"answers"`
	Latency Percentiles    `json:"latencyMs"`
	// UnavailableLatency is that of the 503s alone.
	UnavailableLatency Percentiles `json:"unavailableLatencyMs,omitzero"`
	// PersistenceLag is from a 202 until its student sees CONFIRMED, for a sample.
	PersistenceLag Percentiles `json:"persistenceLagMs"`
	// Exhausted means that the students ran out of courses to ask for before the time was up.
	Exhausted bool  `json:"exhausted,omitempty"`
	Check     Check `json:"check"`

	Day *DayReport `json:"day,omitempty"`
}

// SetCheck completes the report.
func (r *Report) SetCheck(c Check) {
	if r.Check = c; r.Day != nil {
		r.Day.LastSeatSeconds = r.Seconds + c.DrainSeconds
	}
}

// Err is nil if the students could sign in, every 202 was kept, and on a Day every student was answered.
func (r Report) Err() error {
	err := r.Check.Err()
	if n := r.Answers["401 UNAUTHENTICATED"] + r.Answers["403 FORBIDDEN"]; n > 0 {
		err = errors.Join(err, fmt.Errorf("%d requests got 401 or 403, so the server did not take the students' sign-in", n))
	}
	if r.Day != nil && r.Day.Unanswered > 0 {
		err = errors.Join(err, fmt.Errorf("%d students never got a decided answer", r.Day.Unanswered))
	}
	return err
}

// Percentiles are in milliseconds.
type Percentiles struct {
	P50  float64 `json:"p50"`
	P90  float64 `json:"p90"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	P999 float64 `json:"p999"`
	Max  float64 `json:"max"`
}

// PercentilesOf sorts the samples, and takes the nearest rank of each percentile.
func PercentilesOf(samples []time.Duration) Percentiles {
	if len(samples) == 0 {
		return Percentiles{}
	}
	slices.Sort(samples)
	at := func(perMille int) float64 {
		return float64(samples[(len(samples)*perMille+999)/1000-1].Microseconds()) / 1000
	}
	return Percentiles{at(500), at(900), at(950), at(990), at(999), at(1000)}
}

func (p Percentiles) String() string {
	return fmt.Sprintf("p50 %.1f  p90 %.1f  p99 %.1f  p99.9 %.1f  max %.1f ms", p.P50, p.P90, p.P99, p.P999, p.Max)
}

func (r *Rush) report() Report {
	p := r.plan
	report := Report{
		Scenario: p.Scenario, Rate: p.Rate, Connections: p.Connections, Seconds: r.elapsed.Seconds(),
		Requests: int(r.answered.Load()), Accepted: int(r.accepted.Load()), Answers: map[string]int{}, PersistenceLag: PercentilesOf(r.lags),
	}
	var latencies, refusals []time.Duration
	for _, s := range r.senders {
		latencies, refusals = append(latencies, s.latencies...), append(refusals, s.refusals...)
		report.Exhausted = report.Exhausted || s.exhausted
		for a, n := range s.counts {
			report.Answers[a.String()] += n
			report.Seats += n * a.seats.count()
		}
	}
	if p.Scenario == Day {
		report.Day = r.dayReport()
		report.Seats = report.Day.Items[firstChoice] + report.Day.Items[alternate]
	} else {
		report.Unsent = max(0, int(float64(p.Rate)*p.Duration.Seconds())-report.Requests)
	}
	report.Latency, report.UnavailableLatency = PercentilesOf(latencies), PercentilesOf(refusals)
	report.RequestsPerSecond = math.Round(float64(report.Requests) / report.Seconds)
	report.AcceptedPerSecond = math.Round(float64(report.Accepted) / report.Seconds)
	report.SeatsPerSecond = math.Round(float64(report.Seats) / report.Seconds)
	return report
}

func (r Report) String() string {
	var b strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&b, "%-18s"+format+"\n", append([]any{label}, args...)...)
	}
	line("Scenario", "%s, %d connections, %.1f s", r.Scenario, r.Connections, r.Seconds)
	line("Requests", "%d (%.0f a second)", r.Requests, r.RequestsPerSecond)
	line("Accepted", "%d (%.0f a second)", r.Accepted, r.AcceptedPerSecond)
	if r.Day != nil {
		r.Day.write(line)
	} else {
		for _, name := range slices.Sorted(maps.Keys(r.Answers)) {
			line("", "%9d  %s", r.Answers[name], name)
		}
	}
	if r.Scenario == Carts || r.Scenario == Day {
		line("Seats", "%d (%.0f a second)", r.Seats, r.SeatsPerSecond)
	}
	if r.Exhausted {
		line("Ended early", "the students ran out of courses to ask for; raise --students")
	} else if r.Unsent > 0 {
		line("Not sent", "%d, since answers came too slowly for the rate", r.Unsent)
	}
	line("Latency", "%s", r.Latency)
	line("Persistence lag", "%s", r.PersistenceLag)
	line("In Postgres", "%d enrollments, %.1f s after the last answer; %d promises broken",
		r.Check.Persisted, r.Check.DrainSeconds, r.Check.Missing+r.Check.Unexpected)
	return b.String()
}
