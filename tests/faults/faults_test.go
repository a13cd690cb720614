// Package faults tries to break the promises of docs/guarantees.md. It runs the real binary under load,
// strikes it from outside, and has package checker judge what is left.
package faults

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

var (
	long      = flag.Bool("long", false, "run the long form: full outages, seeded combinations and recovery times")
	seeds     = flag.Int("seeds", 50, "how many seeded combinations to run")
	firstSeed = flag.Uint64("seed", 0, "the first seed; 0 picks one")
	stacks    = flag.Int("stacks", min(max(runtime.NumCPU()/2, 2), 8), "how many stacks run combinations at once; too many starve Temporal")
)

func init() { logging.Disable() } // Redis is down on purpose.

// briefOutage outlasts a lease.
const briefOutage = 3 * time.Second

func (r *rig) playEach(t *testing.T, faults ...fault) {
	t.Helper()
	for _, f := range faults {
		s := strike{fault: f, lasts: briefOutage}
		if *long {
			s.lasts = max(s.lasts, f.outage)
		}
		// After a failure the rig may be in any state.
		if !t.Run(f.name, func(t *testing.T) { r.play(t, uint64(r.rounds), s) }) {
			return
		}
	}
}

// TestEachFault runs two stacks side by side whatever -parallel says, since they wait a lot. More would
// starve Temporal on two cores.
func TestEachFault(t *testing.T) {
	var lanes sync.WaitGroup
	lanes.Go(func() {
		t.Run("processes and Redis", func(t *testing.T) {
			r := newRig(t, rigOptions{})
			if r.playEach(t, slices.Concat(apiFaults, workerFaults, redisFaults)...); !t.Failed() {
				t.Run("a draw", r.playDraw)
			}
		})
		t.Run("Sentinel", func(t *testing.T) { newRig(t, rigOptions{sentinel: true}).playEach(t, sentinelFaults...) })
	})
	lanes.Go(func() {
		t.Run("stores", func(t *testing.T) {
			move := moveTo(stack.StartKafka(t, stack.KafkaOptions{}))
			newRig(t, rigOptions{}).playEach(t, slices.Concat(kafkaFaults, []fault{postgresDown, temporalDown, move})...)
		})
		t.Run("three brokers", func(t *testing.T) {
			r := newRig(t, rigOptions{brokers: 3})
			r.playEach(t, leaderKilled)
			t.Run("a warning of min.insync.replicas=1", func(t *testing.T) { testWeakTopicWarning(t, r.Stack) })
		})
	})
	lanes.Wait()
}

// withSentinel says whether a seed's faults include a failover, which needs a rig of another shape.
func withSentinel(seed uint64) bool { return seed%5 == 0 }

// scheduleOf picks two or three faults, each of another part of the system, that overlap.
func scheduleOf(seed uint64) (schedule []strike) {
	random := rand.New(rand.NewPCG(seed, seed))
	parts := [][]fault{apiFaults, workerFaults, redisFaults, kafkaFaults, {postgresDown}, {temporalDown}}
	if withSentinel(seed) {
		// Faults that are aimed through a proxy can't reach the processes that ask the Sentinel.
		parts = [][]fault{kafkaFaults, {postgresDown}, {temporalDown}, {workerFaults[0], workerFaults[2]}}
	}
	random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	if withSentinel(seed) {
		parts[0] = sentinelFaults
	}
	for _, part := range parts[:2+random.IntN(2)] {
		schedule = append(schedule, strike{
			fault: part[random.IntN(len(part))],
			after: time.Duration(random.IntN(2000)) * time.Millisecond, lasts: time.Duration(500+random.IntN(3500)) * time.Millisecond,
		})
	}
	return schedule
}

func TestCombinations(t *testing.T) {
	if !*long {
		t.Skip("part of `make chaos`")
	}
	require.Positive(t, *stacks, "-stacks")
	first := *firstSeed
	if first == 0 {
		first = 1 + rand.Uint64N(1_000_000)
	}
	t.Logf("seeds %d to %d", first, first+uint64(*seeds)-1)
	queues := map[bool]chan uint64{false: make(chan uint64, *seeds), true: make(chan uint64, *seeds)}
	for n := range uint64(*seeds) {
		queues[withSentinel(first+n)] <- first + n
	}
	close(queues[false])
	close(queues[true])
	var lanes sync.WaitGroup
	for lane := range *stacks {
		lanes.Go(func() {
			if lane == 0 {
				playSeeds(t, queues[true])
			}
			playSeeds(t, queues[false])
		})
	}
	lanes.Wait()
}

// playSeeds empties a queue, on a new rig after each failure.
func playSeeds(t *testing.T, queue chan uint64) {
	t.Helper()
	for seed := range queue {
		t.Run(fmt.Sprint("stack ", seed), func(t *testing.T) {
			r := newRig(t, rigOptions{sentinel: withSentinel(seed)})
			for more := true; more; seed, more = <-queue {
				passed := t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
					t.Logf("%v; to repeat: make chaos SEED=%d", scheduleOf(seed), seed)
					r.play(t, seed, scheduleOf(seed)...)
				})
				if !passed {
					return
				}
			}
		})
	}
}
