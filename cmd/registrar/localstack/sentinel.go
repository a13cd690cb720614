package localstack

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"registrar/cmd/registrar/localstack/child"
)

// SentinelMaster is the name under which a sentinel knows its primary.
const SentinelMaster = "registrar"

// StartSentinel starts a Redis Sentinel that decides alone, and quickly, when to replace the primary.
func StartSentinel(ctx context.Context, o Options, primary *Redis) (*Redis, error) {
	o, err := o.normalized()
	if err != nil {
		return nil, err
	}
	path, err := redisProgram.Ensure(ctx, o.Progress)
	if err != nil {
		return nil, err
	}
	// A sentinel keeps its state in its configuration, so that has to be a file.
	file := filepath.Join(o.Dir, "sentinel.conf")
	config := fmt.Appendf(nil, "sentinel monitor %[1]s 127.0.0.1 %d 1\n"+
		"sentinel down-after-milliseconds %[1]s 3000\nsentinel failover-timeout %[1]s 5000\n", SentinelMaster, primary.Port())
	if err := os.WriteFile(file, config, 0o600); err != nil {
		return nil, err
	}
	s := &Redis{}
	if err := s.reserve(ctx, o.Port); err != nil {
		return nil, err
	}
	s.URL = "redis://" + s.Addr() + "/0?master_name=" + SentinelMaster
	err = s.start(ctx, o, child.Spec{
		Name: "sentinel", Path: path, Ready: s.ping,
		Args: []string{file, "--sentinel", "--bind", "127.0.0.1", "--port", s.ports[0].String(), "--dir", o.Dir},
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}
