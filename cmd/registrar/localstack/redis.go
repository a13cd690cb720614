package localstack

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"strings"

	"registrar/cmd/registrar/localstack/child"
)

// The ledger's scripts begin with "#!lua", which came with Redis 7.
var redisProgram = Program{
	Command: "redis-server", MinMajor: 7,
	Conda: "redis-server", Apt: []string{"redis-server"}, Brew: []string{"redis"},
}

// Redis is a running Redis server.
type Redis struct {
	Server
	URL string
}

// StartRedis starts a Redis that evicts nothing and saves nothing: the ledger is rebuilt at each start.
func StartRedis(ctx context.Context, o Options) (*Redis, error) {
	o, err := o.normalized()
	if err != nil {
		return nil, err
	}
	path, err := redisProgram.Ensure(ctx, o.Progress)
	if err != nil {
		return nil, err
	}
	r := &Redis{}
	if err := r.reserve(ctx, o.Port); err != nil {
		return nil, err
	}
	r.URL = "redis://" + r.Addr() + "/0"
	err = r.start(ctx, o, child.Spec{
		Name: "redis", Path: path, Ready: r.ping,
		Args: []string{
			"--bind", "127.0.0.1", "--port", r.ports[0].String(), "--dir", o.Dir,
			"--save", "", "--appendonly", "no", "--maxmemory-policy", "noeviction",
		},
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// ping does without go-redis, which would log each refused connection.
func (r *Redis) ping(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", r.Addr())
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if _, err := io.WriteString(conn, "PING\r\n"); err != nil {
		return err
	}
	reply, err := bufio.NewReader(conn).ReadString('\n')
	if err == nil && !strings.HasPrefix(reply, "+PONG") && !strings.HasPrefix(reply, "-NOAUTH") {
		return fmt.Errorf("PING was answered with %q", reply)
	}
	return err
}
