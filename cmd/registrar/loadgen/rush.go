package loadgen

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Rush is a rehearsal's connections, and what they were told.
type Rush struct {
	plan    *Plan
	target  Target
	senders []*sender
	streams streams

	began    time.Time
	elapsed  time.Duration
	answered atomic.Int64
	accepted atomic.Int64
	// sample is the first seat since the probe last emptied it.
	sample atomic.Pointer[promise]
	lags   []time.Duration
}

// promise is a 202, and when it came.
type promise struct {
	pair
	at time.Time
}

// state is what the answers so far say of a pair.
type state int8

const (
	confirmed state = iota
	cancelled
	// open means that a request got no decision, and may have gone either way.
	open
)

type outcome struct {
	pair
	state state
}

type sender struct {
	connection
	demand    *demand
	counts    map[answer]int
	latencies []time.Duration
	refusals  []time.Duration
	outcomes  []outcome
	exhausted bool

	// These are for the scenario Day, which counts the students who finished, and who got a seat, on this connection.
	tallies          map[kind]*tally
	items            map[string]int
	finished, seated int
}

// Connect signs the students in and opens the connections of a rush, so that neither is part of what is measured.
func (p *Plan) Connect(ctx context.Context, t Target) (*Rush, error) {
	w, err := newWire(ctx, p, t)
	if err != nil {
		return nil, err
	}
	r := &Rush{plan: p, target: t}
	r.target.Identify = func(id string) (name, value string) {
		student, ours := p.studentNumber(id)
		if !ours {
			return t.Identify(id)
		}
		name, value, _ = strings.Cut(w.identities[student], ": ")
		return name, value
	}
	if p.Scenario == Day {
		if err := r.streams.open(ctx, p, w); err != nil {
			r.streams.close()
			return nil, err
		}
	}
	var dialling errgroup.Group
	dialling.SetLimit(32)
	for i := range p.Connections {
		s := &sender{connection: connection{wire: w}, demand: newDemand(p, i), counts: map[answer]int{}}
		r.senders = append(r.senders, s)
		dialling.Go(func() error { return s.dial(ctx) })
	}
	return r, dialling.Wait()
}

// Send sends the load, writes a line of progress each second, and closes the connections. With follow it
// also measures how long a 202 takes to become CONFIRMED.
func (r *Rush) Send(ctx context.Context, progress io.Writer, follow bool) Report {
	r.began = time.Now()
	var sending, watching sync.WaitGroup
	if r.plan.Scenario == Day {
		sending.Go(func() { r.sendDay(ctx) })
	} else {
		for i, s := range r.senders {
			sending.Go(func() { r.send(ctx, i, s) })
		}
	}
	during, stop := context.WithCancel(ctx)
	watching.Go(func() { r.showProgress(during, progress) })
	if follow {
		watching.Go(func() { r.probe(during) })
	}
	sending.Wait()
	r.elapsed = time.Since(r.began)
	stop()
	watching.Wait()
	for _, s := range r.senders {
		s.close()
	}
	r.streams.close()
	return r.report()
}

// timerGrain is how late an idle Go process may wake from a sleep. That much is the load's doing, and is no
// part of a latency. Any more is counted, since a busy server may be the cause.
const timerGrain = time.Millisecond

func (r *Rush) send(ctx context.Context, number int, s *sender) {
	p, end := r.plan, r.began.Add(r.plan.Duration)
	for n, now := number, time.Now(); now.Before(end) && ctx.Err() == nil; n += p.Connections {
		due := now
		// A request that is late because the last answer was slow counts that wait as its own.
		if p.Rate > 0 {
			if due = r.began.Add(time.Duration(n) * time.Second / time.Duration(p.Rate)); !due.Before(end) {
				return
			}
			if due.After(now) {
				time.Sleep(due.Sub(now))
				due = due.Add(min(time.Since(due), timerGrain))
			}
		}
		v, pair, more := s.demand.next()
		if s.exhausted = !more; s.exhausted {
			return
		}
		a := s.exchange(ctx, v, pair, due.Add(max(0, now.Sub(due))))
		now = time.Now()
		s.note(v, pair, a, now.Sub(due))
		r.answered.Add(1)
		if a.status == http.StatusAccepted {
			r.accepted.Add(1)
			if a.seats != 0 {
				pair = p.item(pair, a.seats.first())
			}
			if (v == enroll || a.seats != 0) && r.sample.Load() == nil {
				r.sample.Store(&promise{pair, now})
			}
		}
	}
}

func (s *sender) count(a answer, latency time.Duration) {
	s.counts[a]++
	s.latencies = append(s.latencies, latency)
	if a.status == http.StatusServiceUnavailable {
		s.refusals = append(s.refusals, latency)
	}
}

func (s *sender) note(v verb, p pair, a answer, latency time.Duration) {
	s.count(a, latency)
	switch {
	case v == search:
	case v == checkOut:
		s.noteCart(p, a)
	case a.undecided():
		s.outcomes = append(s.outcomes, outcome{p, open})
	case a.status == http.StatusAccepted && v == drop:
		s.outcomes = append(s.outcomes, outcome{p, cancelled})
	case a.status == http.StatusAccepted:
		s.outcomes = append(s.outcomes, outcome{p, confirmed})
		if s.demand.plan.Scenario == Mixed {
			s.demand.taken = append(s.demand.taken, p)
		}
	}
}

func (r *Rush) showProgress(ctx context.Context, out io.Writer) {
	var answered, accepted int64
	for sleep(ctx, time.Second) == nil {
		nowAnswered, nowAccepted := r.answered.Load(), r.accepted.Load()
		_, _ = fmt.Fprintf(out, "%4.0f s  %7d answered  %7d accepted\n", time.Since(r.began).Seconds(), nowAnswered-answered, nowAccepted-accepted)
		answered, accepted = nowAnswered, nowAccepted
	}
}

// probe follows one fresh 202 after another until its student sees that Postgres has it.
func (r *Rush) probe(ctx context.Context) {
	for r.sample.Store(nil); sleep(ctx, 20*time.Millisecond) == nil; r.sample.Store(nil) {
		p := r.sample.Load()
		if p == nil {
			continue
		}
		user := r.plan.studentID(int(p.student))
		// The last one is followed to its end, since the slowest must not drop out of the figures.
		ctx := context.WithoutCancel(ctx)
		_, _ = await(ctx, 50*time.Millisecond, time.Minute, "a confirmation", func() (bool, error) {
			var enrollment struct{ Status string }
			err := r.target.ask(ctx, user, http.MethodGet, "/users/"+user+"/enrollments/"+url.PathEscape(r.plan.courses[p.course]), nil, &enrollment)
			return enrollment.Status != "PROCESSING", err
		})
		r.lags = append(r.lags, time.Since(p.at))
	}
}
