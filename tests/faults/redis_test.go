package faults

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"registrar/tests/faults/checker"
)

var redisFaults = []fault{
	{name: "Redis emptied", inject: flushRedis},
	{name: "Redis restarted from an older snapshot", inject: restoreRedis},
	{name: "Redis forgets its scripts", inject: flushScripts},
	{name: "Redis out of memory", inject: exhaustRedis},
	{name: "Redis replies lost", inject: loseReplies},
}

func (r *rig) primary() *redis.Client {
	if r.sentinel != nil {
		return r.sentinel.clients[r.sentinel.primary.Load()]
	}
	return r.Redis
}

func (b *blow) redis(command ...any) {
	b.t.Helper()
	b.must("a command to Redis", func() error { return b.primary().Do(b.ctx, command...).Err() })
}

// statistic reads the first number of a line of INFO, which is 0 if there is no such line.
func (b *blow) statistic(server *redis.Client, section, name string) (int, error) {
	info, err := server.Info(b.ctx, section).Result()
	_, line, _ := strings.Cut(info, "\n"+name+":")
	n := 0
	if numbers := strings.FieldsFunc(line, func(c rune) bool { return c < '0' || c > '9' }); len(numbers) > 0 {
		n, _ = strconv.Atoi(numbers[0])
	}
	return n, err
}

// rises returns a check that passes once a statistic is higher than now.
func (b *blow) rises(server *redis.Client, section, name string) func() error {
	before, _ := b.statistic(server, section, name)
	return func() error {
		n, err := b.statistic(server, section, name)
		return unless(err, n > before, "%s is still %d", name, n)
	}
}

func (b *blow) redisRefuses(code string) func() error {
	return b.rises(b.primary(), "errorstats", "errorstat_"+code)
}

func flushRedis(b *blow) {
	rebuilt := b.rebuilt()
	b.redis("FLUSHALL")
	b.hits("a rebuild", rebuilt)
}

func restoreRedis(b *blow) {
	b.redis("SAVE")
	b.hits("the snapshot grows old", b.answered(40, http.StatusAccepted))
	b.storesUp.RLock()
	defer b.storesUp.RUnlock()
	defer b.upsetRedis()()
	require.NoError(b.t, b.Servers.Redis.Restart(b.ctx))
	b.hits("Redis loads the snapshot", func() error {
		keys, err := b.statistic(b.Redis, "persistence", "rdb_last_load_keys_loaded")
		return unless(err, keys > 0, "it loaded no keys")
	})
}

func flushScripts(b *blow) {
	missed := b.redisRefuses("NOSCRIPT")
	b.redis("SCRIPT", "FLUSH")
	b.hits("a script is missed", missed)
}

func exhaustRedis(b *blow) {
	defer b.upsetRedis()()
	refused := b.redisRefuses("OOM")
	b.redis("CONFIG", "SET", "maxmemory", "1")
	defer b.redis("CONFIG", "SET", "maxmemory", "0")
	b.hits("a script is refused", refused)
	time.Sleep(b.lasts)
}

func loseReplies(b *blow) {
	for _, status := range []string{checker.Confirmed, checker.Cancelled, checker.Waitlisted, checker.Cancelled, checker.Confirmed} {
		trap, api := b.catchDecision(status)
		if trap.Lose(); api == nil {
			return
		}
	}
}
