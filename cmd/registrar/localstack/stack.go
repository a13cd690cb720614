// Package localstack runs Registrar's stores on this machine, on loopback ports, with their data in one folder.
package localstack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
)

// Stores says where each store is.
type Stores struct {
	PostgresURL     string
	RedisURL        string
	KafkaBrokers    string // comma-separated
	TemporalAddress string
	TemporalUIURL   string
}

// Env returns the four store settings as NAME=value.
func (s Stores) Env() []string {
	return []string{
		"REGISTRAR_POSTGRES_URL=" + s.PostgresURL,
		"REGISTRAR_REDIS_URL=" + s.RedisURL,
		"REGISTRAR_KAFKA_BROKERS=" + s.KafkaBrokers,
		"REGISTRAR_TEMPORAL_ADDRESS=" + s.TemporalAddress,
	}
}

// Stack is a set of running stores.
type Stack struct {
	Stores Stores

	dir    string
	lock   *flock.Flock
	failed chan error
	stop   func() error

	// Each is nil if the caller brought its own.
	postgres *Postgres
	redis    *Redis
	kafka    *Kafka
	temporal *Temporal
}

// ports are remembered between runs, so that open terminals and browser tabs keep working.
type ports struct{ Postgres, Redis, Kafka, Temporal, TemporalUI int }

// Start locks dir and starts each store whose field in given is empty, installing its program if need be.
// The context bounds only the start: the stores run until Stop.
func Start(ctx context.Context, dir string, given Stores, progress io.Writer) (*Stack, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	const children = 3
	s := &Stack{Stores: given, dir: dir, lock: flock.New(filepath.Join(dir, "lock")), failed: make(chan error, children)}
	s.stop = sync.OnceValue(s.close)
	locked, err := s.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is already in use by another registrar dev: stop that one, or choose another folder with --data", dir)
	}
	if err := s.start(ctx, progress); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

func (s *Stack) start(ctx context.Context, progress io.Writer) error {
	if err := s.removeEnv(); err != nil {
		return err
	}
	var last ports
	portsFile := filepath.Join(s.dir, "ports.json")
	if saved, err := os.ReadFile(portsFile); err == nil {
		_ = json.Unmarshal(saved, &last) // only a preference
	}
	if progress != nil {
		progress = &syncWriter{to: progress}
	}
	options := func(port int) Options {
		return Options{Dir: s.dir, Port: port, Progress: progress, OnDeath: func(err error) { s.failed <- err }}
	}

	group, ctx := errgroup.WithContext(ctx)
	if s.Stores.PostgresURL == "" {
		group.Go(func() (err error) {
			if s.postgres, err = StartPostgres(ctx, options(last.Postgres)); err == nil {
				s.Stores.PostgresURL, last.Postgres = s.postgres.URL, s.postgres.Port()
			}
			return err
		})
	}
	if s.Stores.RedisURL == "" {
		group.Go(func() (err error) {
			if s.redis, err = StartRedis(ctx, options(last.Redis)); err == nil {
				s.Stores.RedisURL, last.Redis = s.redis.URL, s.redis.Port()
			}
			return err
		})
	}
	if s.Stores.KafkaBrokers == "" {
		group.Go(func() (err error) {
			if s.kafka, err = StartKafka(ctx, options(last.Kafka)); err == nil {
				s.Stores.KafkaBrokers, last.Kafka = s.kafka.Addr(), s.kafka.Port()
			}
			return err
		})
	}
	if s.Stores.TemporalAddress == "" {
		group.Go(func() (err error) {
			if s.temporal, err = StartTemporal(ctx, options(last.Temporal), usualUIPort, last.TemporalUI); err == nil {
				s.Stores.TemporalAddress, last.Temporal = s.temporal.Addr(), s.temporal.Port()
				s.Stores.TemporalUIURL, last.TemporalUI = s.temporal.UIURL, s.temporal.ports[1].Number
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	saved, err := json.Marshal(last)
	if err != nil {
		return err
	}
	return writeAtomically(portsFile, saved)
}

// WriteEnv writes the stores' settings to DIR/env. The file is there only while they are.
func (s *Stack) WriteEnv() error {
	return writeAtomically(filepath.Join(s.dir, "env"), []byte(strings.Join(s.Stores.Env(), "\n")+"\n"))
}

// Failed delivers an error for each store that ends before Stop. The others keep running.
func (s *Stack) Failed() <-chan error { return s.failed }

// Stop stops the stores that Start started, Postgres last, and unlocks the folder. It is safe to repeat.
func (s *Stack) Stop() error { return s.stop() }

func (s *Stack) close() error {
	errs := []error{s.removeEnv()}
	if s.temporal != nil {
		errs = append(errs, s.temporal.Close())
	}
	if s.redis != nil {
		errs = append(errs, s.redis.Close())
	}
	if s.kafka != nil {
		errs = append(errs, s.kafka.Close())
	}
	if s.postgres != nil {
		errs = append(errs, s.postgres.Close())
	}
	return errors.Join(append(errs, s.lock.Close())...)
}

func (s *Stack) removeEnv() error {
	if err := os.Remove(filepath.Join(s.dir, "env")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// writeAtomically writes a file that only its owner can read.
func writeAtomically(path string, content []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

type syncWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *syncWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(p)
}
