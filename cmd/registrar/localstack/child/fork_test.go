package child

import (
	"net"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPortIsFreeEvenWhileChildrenStart(t *testing.T) {
	go func() {
		for t.Context().Err() == nil {
			_ = exec.CommandContext(t.Context(), "true").Run()
		}
	}()
	// Each is kept, so that none is drawn twice.
	for range 300 {
		port, err := ReservePort(t.Context())
		require.NoError(t, err)
		t.Cleanup(port.Release)
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp4", port.Addr())
		require.NoError(t, err)
		require.NoError(t, listener.Close())
	}
}
