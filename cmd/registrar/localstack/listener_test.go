package localstack

import (
	"net"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

type failingListener struct {
	net.Listener
	failures []error
}

func (l *failingListener) Accept() (net.Conn, error) {
	err := l.failures[0]
	l.failures = l.failures[1:]
	return nil, err
}

func TestTheBrokerListensUntilItIsClosed(t *testing.T) {
	_, err := patientListener{&failingListener{failures: []error{syscall.EMFILE, syscall.ENFILE, net.ErrClosed}}}.Accept()
	assert.ErrorIs(t, err, net.ErrClosed)
}
