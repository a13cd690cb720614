package deploy_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// A process asks its seed only where the brokers are. With the seed gone its connections work on, and no new client gets one.
func TestAProcessThatCannotDialKafkaIsNotReady(t *testing.T) {
	t.Parallel()
	s := stack.New(t, stack.Options{})
	broker, _, _ := strings.Cut(s.Stores.KafkaBrokers, ",")
	seed := stack.NewProxy(t, broker)
	p := s.Serve("audit", "REGISTRAR_KAFKA_BROKERS="+seed.Addr())

	seed.Retarget("")
	stack.Eventually(t, func(c *assert.CollectT) {
		answer, err := p.Try(t.Context(), http.MethodGet, "/readyz", nil)
		require.NoError(c, err)
		assert.Equal(c, http.StatusServiceUnavailable, answer.Status)
		assert.Contains(c, string(answer.Body), "Kafka takes no new connection")
	})
	p.Get("/healthz").Want(http.StatusOK)

	seed.Retarget(broker)
	p.AwaitReady()
}
