package child

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"syscall"
)

// Ports are drawn from below the ranges that Linux and macOS give to outgoing connections,
// so that none of those takes a port while its server is down.
const (
	firstPort = 20000
	portCount = 12000
	portTries = 200
)

// Port is a loopback TCP port set aside for a server.
type Port struct {
	Number int
	// The UDP port of the same number is the reservation: every process of every user sees it,
	// it does not get in the server's way, and it goes when its holder dies.
	hold net.PacketConn
}

// ReservePort takes the first free port among the preferred ones, or else any free port.
// No other call, in any process, gets it until Release.
func ReservePort(ctx context.Context, preferred ...int) (*Port, error) {
	var err error
	for try := range len(preferred) + portTries {
		port := &Port{Number: firstPort + rand.IntN(portCount)}
		if try < len(preferred) && preferred[try] > 0 {
			port.Number = preferred[try]
		}
		if err = port.reserve(ctx); err == nil {
			return port, nil
		}
	}
	return nil, fmt.Errorf("find a free port: %w", err)
}

func (p *Port) reserve(ctx context.Context) (err error) {
	var config net.ListenConfig
	if p.hold, err = config.ListenPacket(ctx, "udp4", p.Addr()); err != nil {
		return err
	}
	if err = p.probe(); err != nil {
		p.Release()
	}
	return err
}

// probe finds out whether a server could have the port. It keeps forks out meanwhile: a child holds every
// socket of its parent until it execs, and so would hold the port after the probe has let go of it.
func (p *Port) probe() error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	return errors.Join(
		syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1),
		syscall.Bind(socket, &syscall.SockaddrInet4{Port: p.Number, Addr: [4]byte{127, 0, 0, 1}}),
		syscall.Close(socket),
	)
}

// Addr is the port as host:port.
func (p *Port) Addr() string { return net.JoinHostPort("127.0.0.1", p.String()) }

// String is the port's number.
func (p *Port) String() string { return strconv.Itoa(p.Number) }

// Release gives up the reservation. It is safe to repeat.
func (p *Port) Release() { _ = p.hold.Close() }
