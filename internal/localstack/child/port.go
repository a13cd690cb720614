package child

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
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
	listener, err := config.Listen(ctx, "tcp4", p.Addr())
	if err != nil {
		p.Release()
		return err
	}
	return listener.Close()
}

// Addr is the port as host:port.
func (p *Port) Addr() string { return net.JoinHostPort("127.0.0.1", p.String()) }

// String is the port's number.
func (p *Port) String() string { return strconv.Itoa(p.Number) }

// Release gives up the reservation. It is safe to repeat.
func (p *Port) Release() { _ = p.hold.Close() }
