package loadgen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// The items of a checkout that got a seat are counted under these names, and the others under their codes.
const firstChoice, alternate = "first choice", "alternate"

// DayReport is what the scenario Day adds to a report.
type DayReport struct {
	Students int `json:"students"`
	Sections int `json:"sections"`
	// Browsing students search twice and check their cart. Returning ones retry, swap or drop.
	Browsing  int `json:"browsing"`
	Returning int `json:"returning"`
	Streams   int `json:"streams"`
	// StreamsEnded were closed by the server before the last answer.
	StreamsEnded int `json:"streamsEnded"`
	// Unanswered students had a request that was never decided.
	Unanswered int `json:"unanswered"`
	// Seated students got something from their checkout.
	Seated int `json:"seated"`
	// Both times count from the first request.
	LastAnswerSeconds float64 `json:"lastAnswerSeconds"`
	LastSeatSeconds   float64 `json:"lastSeatSeconds"`

	Kinds map[string]KindReport `json:"kinds"`
	// Items counts what became of the carts' items.
	Items map[string]int `json:"items"`
}

// KindReport is about one kind of request.
type KindReport struct {
	Decided int `json:"decided"`
	// Answers counts every try.
	Answers map[string]int `json:"answers"`
	// Latency is from a request's first try to its decision.
	Latency Percentiles `json:"latencyMs"`
}

func (r *Rush) dayReport() *DayReport {
	p := r.plan
	d := &DayReport{
		Students: p.Students, Sections: p.Courses, Browsing: p.Students / browsesEvery, Returning: p.Students / returnsEvery,
		Streams: len(r.streams.conns), StreamsEnded: int(r.streams.ended.Load()), Unanswered: p.Students,
		LastAnswerSeconds: r.elapsed.Seconds(), Kinds: map[string]KindReport{}, Items: map[string]int{},
	}
	for _, s := range r.senders {
		d.Unanswered, d.Seated = d.Unanswered-s.finished, d.Seated+s.seated
		for name, n := range s.items {
			d.Items[name] += n
		}
	}
	for _, k := range kinds {
		var latencies []time.Duration
		answers := map[string]int{}
		for _, s := range r.senders {
			latencies = append(latencies, s.tallies[k].latencies...)
			for a, n := range s.tallies[k].answers {
				answers[a.String()] += n
			}
		}
		d.Kinds[string(k)] = KindReport{len(latencies), answers, PercentilesOf(latencies)}
	}
	return d
}

func (d *DayReport) write(line func(label, format string, args ...any)) {
	line("Mix", "%d students each check out a cart of five, among %d sections", d.Students, d.Sections)
	line("", "%d also search twice and check their cart; %d retry, swap or drop", d.Browsing, d.Returning)
	line("", "%d pages hold a stream open, of which the server ended %d", d.Streams, d.StreamsEnded)
	line("Last answer", "%.1f s after the start; %d students unanswered", d.LastAnswerSeconds, d.Unanswered)
	line("Last seat stored", "%.1f s after the start", d.LastSeatSeconds)
	line("Latency in ms", "%8s %8s %8s %8s %8s  %s", "decided", "p50", "p95", "p99", "max", "answers")
	for _, k := range kinds {
		r := d.Kinds[string(k)]
		line("  "+string(k), "%8d %8.1f %8.1f %8.1f %8.1f  %s", r.Decided, r.Latency.P50, r.Latency.P95, r.Latency.P99, r.Latency.Max, commonestFirst(r.Answers))
	}
	line("Items of carts", "%s", commonestFirst(d.Items))
}

func commonestFirst(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s: %d", name, counts[name])
	}
	return strings.Join(names, ", ")
}
