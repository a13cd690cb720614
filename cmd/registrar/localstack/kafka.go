package localstack

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"

	"registrar/cmd/registrar/localstack/child"
)

// Kafka is a Kafka-protocol broker inside this process. What it acked survives kill -9, but not a power cut:
// syncing each batch would cost nine tenths of its speed.
type Kafka struct {
	port    *child.Port
	log     *os.File
	options []kfake.Opt

	mu      sync.Mutex
	cluster *kfake.Cluster // nil while stopped
}

// StartKafka starts the embedded broker. It takes kfake's options in place of o.Args.
func StartKafka(ctx context.Context, o Options, extra ...kfake.Opt) (*Kafka, error) {
	data := filepath.Join(o.Dir, "kafka")
	if err := os.MkdirAll(data, 0o700); err != nil {
		return nil, err
	}
	log, err := os.OpenFile(data+".log", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	port, err := child.ReservePort(ctx, o.Port)
	if err != nil {
		return nil, errors.Join(err, log.Close())
	}
	k := &Kafka{port: port, log: log, options: append([]kfake.Opt{
		kfake.ListenFn(listenPatiently),
		kfake.Ports(port.Number), kfake.DataDir(data), kfake.WithLogger(kfake.BasicLogger(log, kfake.LogLevelWarn)),
	}, extra...)}
	if err := k.Restart(ctx); err != nil {
		return nil, errors.Join(err, k.Close())
	}
	return k, nil
}

// patientListener outlasts a passing failure, such as a lack of descriptors. kfake stops listening at the first.
type patientListener struct{ net.Listener }

func listenPatiently(network, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), network, address)
	return patientListener{listener}, err
}

func (l patientListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err == nil || errors.Is(err, net.ErrClosed) {
			return conn, err
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// Port is the port that clients connect to.
func (k *Kafka) Port() int { return k.port.Number }

// Addr is that port as host:port.
func (k *Kafka) Addr() string { return k.port.Addr() }

// Kill takes the broker down. Being no process, it cannot crash: it saves its state first.
func (k *Kafka) Kill() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.cluster != nil {
		k.cluster.Close()
		k.cluster = nil
	}
}

// Stop is Kill.
func (k *Kafka) Stop() error {
	k.Kill()
	return nil
}

// Restart brings the broker up again on the same port and data.
func (k *Kafka) Restart(context.Context) (err error) {
	k.Kill()
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.cluster, err = kfake.NewCluster(k.options...); err != nil {
		return fmt.Errorf("start the embedded Kafka broker: %w", err)
	}
	return nil
}

// Close stops the broker for good.
func (k *Kafka) Close() error {
	k.Kill()
	k.port.Release()
	return k.log.Close()
}
