package faults

import (
	"net"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack"
	"registrar/tests/stack"
	"registrar/tests/teststore"
)

var sentinelFaults = []fault{
	{name: "failover with the old primary still answering", inject: failOver},
	{name: "failover and failback", inject: func(b *blow) { failOver(b); failOver(b) }},
	{name: "failover after the primary dies", inject: killPrimary},
}

// sentinel is a primary, a replica, and a Sentinel that watches them. The second API stands for a client
// that hears of a failover late: it does not ask the Sentinel, and stays where its proxy points.
type sentinel struct {
	*redis.SentinelClient
	servers [2]*localstack.Redis
	clients [2]*redis.Client
	primary atomic.Int32
}

func (r *rig) startSentinel(t *testing.T) {
	t.Helper()
	first := r.Servers.Redis
	require.NoError(t, r.Redis.ConfigSet(t.Context(), "repl-diskless-sync-delay", "0").Err())
	second := teststore.RedisServer(t, "--repl-diskless-sync-delay", "0")
	s := &sentinel{servers: [2]*localstack.Redis{first, second}, clients: [2]*redis.Client{r.Redis, redis.NewClient(&redis.Options{Addr: second.Addr()})}}
	require.NoError(t, s.clients[1].Do(t.Context(), "REPLICAOF", "127.0.0.1", first.Port()).Err())
	// A Sentinel looks for new replicas only every ten seconds.
	require.NoError(t, poll(stack.Timeout, func() error { return s.replicating(t) }))
	server, err := localstack.StartSentinel(t.Context(), localstack.Options{Dir: t.TempDir()}, first)
	require.NoError(t, err)
	s.SentinelClient = redis.NewSentinelClient(&redis.Options{Addr: server.Addr()})
	t.Cleanup(func() {
		_, _ = s.Close(), s.clients[1].Close()
		require.NoError(t, server.Close())
	})
	r.sentinel, r.Stores.RedisURL = s, server.URL
	for _, n := range []*node{r.apis[0], r.workers[0], r.workers[1]} {
		n.redisURL = server.URL
	}
}

func (s *sentinel) replicating(t *testing.T) error {
	t.Helper()
	info, err := s.clients[1-s.primary.Load()].Info(t.Context(), "replication").Result()
	return unless(err, strings.Contains(info, "master_link_status:up"), "the replica is not in step")
}

// awaitPromotion waits until the Sentinel names the replica as the primary.
func (b *blow) awaitPromotion(nudge func()) {
	s := b.sentinel
	next := 1 - s.primary.Load()
	b.must("the Sentinel promotes the replica", func() error {
		addr, err := s.GetMasterAddrByName(b.ctx, localstack.SentinelMaster).Result()
		promoted := err == nil && net.JoinHostPort(addr[0], addr[1]) == s.servers[next].Addr()
		if !promoted {
			nudge()
		}
		return unless(err, promoted, "the primary is still %v", addr)
	})
	s.primary.Store(next)
}

// rejoin makes the old primary a replica, without the ten seconds that the Sentinel would take over it.
func (b *blow) rejoin(old *redis.Client) {
	s := b.sentinel
	primary := s.servers[s.primary.Load()]
	b.apis[1].proxy.Retarget(primary.Addr())
	b.must("the old primary follows the new", func() error { return old.Do(b.ctx, "REPLICAOF", "127.0.0.1", strconv.Itoa(primary.Port())).Err() })
	b.must("the old primary catches up", func() error { return s.replicating(b.t) })
}

func failOver(b *blow) {
	defer b.upsetRedis()()
	old, rebuilt := b.primary(), b.rebuilt()
	// The old primary is deaf to the Sentinel's order to step down, as it would be across a partition.
	require.NoError(b.t, old.Do(b.ctx, "ACL", "SETUSER", "default", "-slaveof", "-replicaof").Err())
	// The Sentinel refuses while it has not seen the replica in step, or is already at it.
	b.awaitPromotion(func() { b.sentinel.Failover(b.ctx, localstack.SentinelMaster) })
	if b.hits("a rebuild on the new primary", rebuilt) {
		for range 20 {
			// The second API's proxy still points at the old primary.
			trap := trapAt(b.apis[1:], stack.Replies, func(c stack.Catch) bool { return decisionRead.Match(c.Request) })
			asked := b.catch(trap, b.apis[1:]) != nil
			trap.Deliver()
			if !asked {
				break
			}
		}
	}
	require.NoError(b.t, old.Do(b.ctx, "ACL", "SETUSER", "default", "+@all").Err())
	b.rejoin(old)
}

func killPrimary(b *blow) {
	defer b.upsetRedis()()
	s := b.sentinel
	b.must("the Sentinel knows the replica", func() error {
		replicas, err := s.Replicas(b.ctx, localstack.SentinelMaster).Result()
		return unless(err, len(replicas) == 1 && replicas[0]["master-link-status"] == "ok", "%v", replicas)
	})
	old, server, rebuilt := b.primary(), s.servers[s.primary.Load()], b.rebuilt()
	server.Kill()
	b.awaitPromotion(func() {})
	b.hits("a rebuild on the new primary", rebuilt)
	require.NoError(b.t, server.Restart(b.ctx))
	b.rejoin(old)
}
