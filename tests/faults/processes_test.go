package faults

import (
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/tests/faults/checker"
	"registrar/tests/stack"
)

var (
	apiFaults = []fault{
		{name: "API killed between the Lua call and the produce", inject: killAPIBeforeProduce},
		{name: "API paused for longer than a lease", inject: pauseAPIOverRebuild},
		{name: "SIGTERM in a rush", inject: terminate},
	}
	workerFaults = []fault{
		{name: "worker killed mid-batch", inject: killWorkerMidBatch},
		{name: "worker killed between commit and settle", inject: killWorkerBeforeSettle},
		{name: "worker paused in persistence", inject: pauseWorkerMidBatch},
		{name: "worker paused in a rebuild", inject: pauseWorkerMidRebuild},
		{name: "worker killed and Redis emptied as an offer runs out", inject: killWorkerAtExpiry},
	}
)

// A drop is the change whose loss tempts the ledger to sell a seat twice.
func killAPIBeforeProduce(b *blow) {
	trap, api := b.catchDecision(checker.Cancelled)
	defer trap.Lose()
	if api != nil {
		api.Load().Kill()
		b.restart(api)
	}
}

// The API wakes with a decision of the old epoch in its hands.
func pauseAPIOverRebuild(b *blow) {
	rebuilt := b.rebuilt()
	trap, api := b.catchDecision(checker.Confirmed)
	defer trap.Deliver()
	if api != nil {
		api.Load().Pause()
		defer api.Load().Resume()
		trap.Deliver()
		b.redis("FLUSHALL")
		b.hits("a rebuild while the API sleeps", rebuilt)
	}
}

func terminate(b *blow) {
	trap, api := b.catchDecision(checker.Confirmed)
	defer trap.Deliver()
	if api == nil {
		return
	}
	caughtAt, stopping := b.elapsed(), []*node{api, b.workers[0]}
	if !b.alone {
		stopping = stopping[:1] // The workers may be another fault's.
	}
	var exits sync.WaitGroup
	for _, n := range stopping {
		exits.Go(n.Load().Term)
	}
	b.must("the API stops listening", func() error {
		conn, err := new(net.Dialer).DialContext(b.ctx, "tcp", strings.TrimPrefix(api.Load().URL, "http://"))
		if err == nil {
			_ = conn.Close()
		}
		return unless(nil, err != nil, "it still listens")
	})
	trap.Deliver()
	exits.Wait()
	for _, n := range stopping {
		b.restart(n)
	}

	held := decided(*trap.Caught(), checker.Confirmed)
	b.mu.Lock()
	defer b.mu.Unlock()
	var last checker.Attempt
	for _, request := range b.history.Requests {
		for _, a := range request.Attempts {
			if request.Student == held && a.Sent < caughtAt && a.Sent > last.Sent {
				last = a
			}
		}
	}
	assert.NotZero(b.t, last.Status, "the request in flight must get its answer")
}

// midBatch stops a worker that has written a batch's rows, and waits for a lock to write its journal. It
// returns that worker, or nil.
func (b *blow) midBatch(stop func(*stack.Process)) (worker *node) {
	b.hits("a worker waits in a batch", func() error {
		tx, err := b.DB.Begin(b.ctx)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback(b.ctx) }()
		if _, err := tx.Exec(b.ctx, "SET LOCAL lock_timeout = '2s'; LOCK TABLE journal IN SHARE MODE"); err != nil {
			return err
		}
		var name string
		err = poll(5*time.Second, func() error {
			return b.DB.QueryRow(b.ctx, `SELECT application_name FROM pg_stat_activity JOIN pg_locks USING (pid)
				WHERE $1 = ANY(pg_blocking_pids(pid)) AND relation = 'log_offsets'::regclass AND mode = 'RowExclusiveLock'`,
				tx.Conn().PgConn().PID()).Scan(&name)
		})
		if err == nil {
			worker = b.workers[slices.IndexFunc(b.workers[:], func(n *node) bool { return n.name == name })]
			stop(worker.Load())
		}
		return err
	})
	return worker
}

func killWorkerMidBatch(b *blow) {
	if worker := b.midBatch((*stack.Process).Kill); worker != nil {
		b.hits("the other worker takes over", b.caughtUp())
		b.restart(worker)
	}
}

func pauseWorkerMidBatch(b *blow) {
	if worker := b.midBatch((*stack.Process).Pause); worker != nil {
		defer worker.Load().Resume()
		b.hits("the other worker takes over", b.caughtUp())
	}
}

// A settle has two steps: it frees the seats that were left, and then forgets the pending changes.
func killWorkerBeforeSettle(b *blow) {
	freeing := func(request []byte) bool {
		for n := range courses {
			if freesSeat(request, b.course(n)) {
				return true
			}
		}
		return false
	}
	for _, step := range []func([]byte) bool{freeing, forgetting.Match} {
		trap := trapRequest(b.workers[:], step)
		defer trap.Lose()
		worker := b.catch(trap, b.workers[:])
		if worker == nil {
			return
		}
		worker.Load().Kill()
		trap.Lose()
		b.restart(worker)
	}
}

// The worker's load of old rows reaches Redis after its successor has opened the ledger.
func pauseWorkerMidRebuild(b *blow) {
	trap := trapRequest(b.workers[:], loadingPairs.Match)
	defer trap.Deliver()
	b.redis("FLUSHALL")
	worker := b.catch(trap, b.workers[:])
	if worker == nil {
		return
	}
	worker.Load().Pause()
	defer worker.Load().Resume()
	if b.hits("the other worker rebuilds", b.rebuilt()) {
		refused := b.redisRefuses("OVERTAKEN")
		trap.Deliver()
		b.hits("the old load is refused", refused)
	}
}
