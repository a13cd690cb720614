package faults

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"

	"registrar/tests/stack"
)

func TestAnEvictingRedisIsRefused(t *testing.T) {
	s := stack.New(t, stack.Options{RedisArgs: []string{"--maxmemory-policy", "allkeys-lru"}})
	result := s.Run("serve", "--roles", "worker", "--listen", "127.0.0.1:0").Want(1)
	assert.Contains(t, result.Output, "maxmemory-policy is allkeys-lru")
	assert.Contains(t, result.Output, "set it to noeviction")
}

// testWeakTopicWarning borrows a stack with three brokers, which are costly to start.
func testWeakTopicWarning(t *testing.T, s *stack.Stack) {
	t.Helper()
	startUp := func() string {
		p := s.Launch("course")
		p.Kill()
		return p.Log()
	}
	require.NotContains(t, startUp(), "min.insync.replicas")
	weaken := []kadm.AlterConfig{{Name: "min.insync.replicas", Value: new("1")}}
	_, err := kadm.NewClient(s.Kafka).AlterTopicConfigs(t.Context(), weaken, s.Topic(logTopic))
	require.NoError(t, err)
	stack.Eventually(t, func(c *assert.CollectT) {
		assert.Contains(c, startUp(), s.Topic(logTopic)+" has min.insync.replicas=1")
	})
}
