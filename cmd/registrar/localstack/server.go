package localstack

import (
	"context"
	"io"
	"net"
	"path/filepath"

	"registrar/cmd/registrar/localstack/child"
)

// Options configure one store.
type Options struct {
	Dir      string      // holds its data and log; stores of different kinds may share one
	Port     int         // used if it is free
	Args     []string    // appended to its command line, where they override the defaults
	Progress io.Writer   // shows installs; may be nil
	OnDeath  func(error) // told when it ends without Stop or Kill; may be nil
}

func (o Options) normalized() (_ Options, err error) {
	if o.Progress == nil {
		o.Progress = io.Discard
	}
	o.Dir, err = filepath.Abs(o.Dir)
	return o, err
}

// Server is a store in a child process. Its ports stay reserved through Stop, Kill and Restart, until Close.
type Server struct {
	*child.Process
	ports []*child.Port
}

// Port is the port that clients connect to.
func (s *Server) Port() int { return s.ports[0].Number }

// Addr is that port as host:port.
func (s *Server) Addr() string { return s.ports[0].Addr() }

// Close stops the server for good.
func (s *Server) Close() (err error) {
	if s.Process != nil {
		err = s.Stop()
	}
	for _, port := range s.ports {
		port.Release()
	}
	return err
}

// reserve adds a port, or closes the server if there is none.
func (s *Server) reserve(ctx context.Context, preferred ...int) error {
	port, err := child.ReservePort(ctx, preferred...)
	if err != nil {
		_ = s.Close()
		return err
	}
	s.ports = append(s.ports, port)
	return nil
}

// start runs the program, or closes the server if it does not come up.
func (s *Server) start(ctx context.Context, o Options, spec child.Spec) (err error) {
	spec.Dir, spec.OnDeath, spec.Args = o.Dir, o.OnDeath, append(spec.Args, o.Args...)
	if s.Process, err = child.Start(ctx, spec); err != nil {
		_ = s.Close()
	}
	return err
}

func dial(ctx context.Context, addr string) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return err
	}
	return conn.Close()
}
