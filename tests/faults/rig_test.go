package faults

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"

	"registrar/tests/stack"
)

const (
	admin      = "ADMIN-001"
	logTopic   = "enrollment_reserved"
	epochTopic = "enrollment_epoch"
)

//go:embed watch.sql
var watchSQL string

// rig is two API processes and two workers on one set of stores. It serves many rounds.
type rig struct {
	*stack.Stack
	apis, workers [2]*node
	sentinel      *sentinel
	evidence      *evidence
	rounds        int
	// storesUp keeps a process from starting during an outage, which it would rightly refuse to do.
	storesUp sync.RWMutex
}

// node is a process, which reaches Redis through a proxy of its own.
type node struct {
	atomic.Pointer[stack.Process]
	name, roles string
	proxy       *stack.Proxy
	redisURL    string
}

type rigOptions struct {
	brokers  int
	sentinel bool
}

// newRig shares no store, so that each may be killed, and its log tells of this rig alone.
func newRig(t *testing.T, o rigOptions) *rig {
	t.Helper()
	r := &rig{evidence: newEvidence(t)}
	r.Stack = stack.New(t, stack.Options{
		Env:             []string{"REGISTRAR_ENROLL_RATE=1000", "REGISTRAR_ENROLL_BURST=1000", "REGISTRAR_OTHER_RATE=1000"},
		PrivatePostgres: true, PrivateTemporal: true, PrivateKafka: &stack.KafkaOptions{Brokers: o.brokers},
	})
	_, err := r.DB.Exec(t.Context(), watchSQL)
	require.NoError(t, err)
	newNode := func(name, roles string) *node {
		proxy := stack.NewProxy(t, r.Servers.Redis.Addr())
		return &node{name: name, roles: roles, proxy: proxy, redisURL: "redis://" + proxy.Addr()}
	}
	for i := range 2 {
		r.apis[i], r.workers[i] = newNode(fmt.Sprint("api-", i), "gateway,enrollment,course"), newNode(fmt.Sprint("worker-", i), "worker")
	}
	if o.sentinel {
		r.startSentinel(t)
	}
	r.launch()
	for _, n := range r.nodes() {
		n.Load().AwaitReady()
	}
	return r
}

func (r *rig) nodes() []*node { return append(r.workers[:], r.apis[:]...) }

func (r *rig) launch() {
	for _, n := range r.nodes() {
		n.Store(r.Launch(n.roles, "REGISTRAR_REDIS_URL="+n.redisURL, "PGAPPNAME="+n.name))
		r.evidence.processes[fmt.Sprint(n.name, "-from-round-", r.rounds)] = n.Load()
	}
}

func (r *rig) restart(n *node) {
	r.storesUp.Lock()
	defer r.storesUp.Unlock()
	n.Load().Restart()
}

// fence is the epoch of the latest rebuild that came as far as loading.
func (r *rig) fence(ctx context.Context) (epoch int64, err error) {
	err = r.DB.QueryRow(ctx, "SELECT fence FROM epochs").Scan(&epoch)
	return epoch, err
}

// epoch is that of the open ledger. A closed one gives an error.
func (r *rig) epoch(ctx context.Context) (int64, error) {
	return r.primary().HGet(ctx, "registrar:ledger", "epoch").Int64()
}

// seatsHeld is the ledger's count, which includes seats that are being left.
func (r *rig) seatsHeld(ctx context.Context, course string) (int, error) {
	return r.primary().HGet(ctx, "registrar:counters", "seats:"+course).Int()
}

// system is the answer of GET /admin/system.
type system struct {
	Ledger struct {
		Open    bool
		Epoch   int64
		Pending int
	}
	Lag         struct{ Total int }
	DeadLetters int
	Unreachable []string
}

func (r *rig) system(ctx context.Context) (s system, err error) {
	err = call(ctx, r.apis[0].Load().As(admin), http.MethodGet, "/admin/system", nil, &s)
	return s, err
}

// logEnd returns a check that passes once Postgres has all that the log holds now.
func logEnd(ctx context.Context, s *stack.Stack) (passed func() error, _ error) {
	name, kafka := s.Topic(logTopic), kadm.NewClient(s.Kafka)
	topics, err := kafka.ListTopics(ctx, name)
	if err != nil {
		return nil, err
	}
	ends, err := kafka.ListEndOffsets(ctx, name)
	if err != nil {
		return nil, err
	}
	return func() error {
		for partition, end := range ends[name] {
			var next int64
			err := s.DB.QueryRow(ctx, "SELECT coalesce(max(next_offset), 0) FROM log_offsets WHERE topic_id = $1 AND partition = $2",
				topics[name].ID.String(), partition).Scan(&next)
			if err := unless(err, next >= end.Offset, "partition %d is at %d of %d", partition, next, end.Offset); err != nil {
				return err
			}
		}
		return nil
	}, ends.Error()
}
