package stack

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"

	"registrar/cmd/registrar/localstack"
	"registrar/cmd/registrar/localstack/child"
)

//go:embed kafka-pom.xml
var kafkaPOM []byte

var (
	javaProgram = localstack.Program{
		Command: "java", MinMajor: 17, Conda: "openjdk", Apt: []string{"default-jre-headless"}, Brew: []string{"openjdk"},
		Places: []string{"/usr/lib/jvm/*/bin", "/opt/homebrew/opt/openjdk*/bin", "/usr/local/opt/openjdk*/bin"},
	}
	mavenProgram = localstack.Program{Command: "mvn", MinMajor: 3, Conda: "maven", Apt: []string{"maven"}, Brew: []string{"maven"}}
)

// jvmFlags trade peak speed for a quick start and little memory.
var jvmFlags = []string{"-Xms128m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Dlog4j2.level=WARN"}

// kafkaCommand returns the command line that runs a class from Kafka's jars, fetching what is missing.
func kafkaCommand(ctx context.Context, progress io.Writer) ([]string, error) {
	java, err := javaProgram.Ensure(ctx, progress)
	if err != nil {
		return nil, err
	}
	cache, err := localstack.CacheDir()
	if err != nil {
		return nil, err
	}
	jars := filepath.Join(cache, fmt.Sprintf("kafka-jars-%.6x", sha256.Sum256(kafkaPOM)))
	if _, err := os.Stat(jars); err != nil {
		if err := resolveJars(ctx, java, jars, progress); err != nil {
			return nil, fmt.Errorf("resolve Kafka's jars: %w", err)
		}
	}
	return slices.Concat([]string{java}, jvmFlags, []string{"-cp", filepath.Join(jars, "*")}), nil
}

func resolveJars(ctx context.Context, java, jars string, progress io.Writer) error {
	// Maven looks for Java on PATH, where one that was just installed is not.
	if err := os.Setenv("PATH", os.Getenv("PATH")+":"+filepath.Dir(java)); err != nil {
		return err
	}
	maven, err := mavenProgram.Ensure(ctx, progress)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(jars), 0o755); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(jars), "resolving-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := os.WriteFile(filepath.Join(work, "pom.xml"), kafkaPOM, 0o600); err != nil {
		return err
	}
	fmt.Fprintf(progress, "Fetching Apache Kafka with Maven into %s. This happens once.\n", jars)
	cmd := exec.CommandContext(ctx, maven, "--batch-mode", "--quiet",
		"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=jars")
	cmd.Dir, cmd.Stdout, cmd.Stderr = work, progress, progress
	if err := cmd.Run(); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(work, "jars"), jars); !os.IsExist(err) { // another test binary may have been first
		return err
	}
	return nil
}

// newClusterID is 16 random bytes in base64, of which base32's letters are a subset.
func newClusterID() string { return rand.Text()[:21] + "A" }

// node is both a broker and a controller.
type node struct {
	id                           int
	client, internal, controller *child.Port
	process                      *child.Process
}

func startKafkaJars(ctx context.Context, dir string, o KafkaOptions) (_ *Cluster, err error) {
	command, err := kafkaCommand(ctx, os.Stderr)
	if err != nil {
		return nil, err
	}
	nodes := make([]node, max(o.Brokers, 1))
	var reserved []*child.Port
	cluster := &Cluster{close: func() error {
		for _, n := range nodes {
			if n.process != nil {
				n.process.Kill()
			}
		}
		for _, port := range reserved {
			port.Release()
		}
		return nil
	}}
	defer func() {
		if err != nil {
			_ = cluster.close()
		}
	}()

	var addrs, voters []string
	for id := range nodes {
		n := &nodes[id]
		n.id = id
		for _, port := range []**child.Port{&n.client, &n.internal, &n.controller} {
			if *port, err = child.ReservePort(ctx); err != nil {
				return nil, err
			}
			reserved = append(reserved, *port)
		}
		addrs, voters = append(addrs, n.client.Addr()), append(voters, fmt.Sprintf("%d@%s", id, n.controller.Addr()))
	}

	// All start together, since one alone has no quorum.
	group, starting := errgroup.WithContext(ctx)
	clusterID := newClusterID()
	for id := range nodes {
		n, home := &nodes[id], filepath.Join(dir, fmt.Sprint("kafka-", id))
		properties := n.properties(home, voters)
		maps.Copy(properties, o.Properties)
		group.Go(func() error { return n.start(starting, command, home, clusterID, properties) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, n := range nodes {
		cluster.Brokers = append(cluster.Brokers, n.process)
	}
	cluster.Addrs = strings.Join(addrs, ",")
	return cluster, nil
}

func (n *node) properties(home string, voters []string) map[string]string {
	replicas, inSync := "1", "1"
	if len(voters) >= 3 {
		replicas, inSync = "3", "2"
	}
	advertised := "CLIENT://" + n.client.Addr() + ",INTERNAL://" + n.internal.Addr()
	return map[string]string{
		"process.roles":                  "broker,controller",
		"node.id":                        strconv.Itoa(n.id),
		"log.dirs":                       filepath.Join(home, "data"),
		"controller.quorum.voters":       strings.Join(voters, ","),
		"listeners":                      advertised + ",CONTROLLER://" + n.controller.Addr(),
		"advertised.listeners":           advertised,
		"listener.security.protocol.map": "CLIENT:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT",
		"inter.broker.listener.name":     "INTERNAL",
		"controller.listener.names":      "CONTROLLER",
		"auto.create.topics.enable":      "false",

		"default.replication.factor":               replicas,
		"offsets.topic.replication.factor":         replicas,
		"transaction.state.log.replication.factor": replicas,
		"min.insync.replicas":                      inSync,
		"transaction.state.log.min.isr":            inSync,

		// A killed broker is replaced as leader, and may come back, only once its session has run out.
		"broker.session.timeout.ms":        "4000",
		"broker.heartbeat.interval.ms":     "500",
		"group.initial.rebalance.delay.ms": "0",
		"offsets.topic.num.partitions":     "1",
		"log.cleaner.dedupe.buffer.size":   "4194304",
		"log.index.size.max.bytes":         "1048576",
		"num.network.threads":              "2",
		"num.io.threads":                   "4",
	}
}

func (n *node) start(ctx context.Context, command []string, home, clusterID string, properties map[string]string) (err error) {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		text = fmt.Appendf(text, "%s=%s\n", name, properties[name])
	}
	file := filepath.Join(home, "server.properties")
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return err
	}
	java := func(name string, args ...string) child.Spec {
		return child.Spec{Name: name, Dir: home, Path: command[0], Args: slices.Concat(command[1:], args)}
	}
	if err := child.Run(ctx, java("kafka-format", "kafka.tools.StorageTool", "format", "-t", clusterID, "-c", file)); err != nil {
		return err
	}
	spec := java("kafka", "kafka.Kafka", file)
	spec.Ready = n.serving
	n.process, err = child.Start(ctx, spec)
	return err
}

// serving succeeds once the broker lists itself, which it does when the controller has let it in.
func (n *node) serving(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", n.internal.Addr())
	if err != nil {
		return err // without waiting for the client's retries
	}
	_ = conn.Close()
	client, err := kgo.NewClient(kgo.SeedBrokers(n.internal.Addr()))
	if err != nil {
		return err
	}
	defer client.Close()
	metadata, err := kadm.NewClient(client).BrokerMetadata(ctx)
	if err == nil && !slices.Contains(metadata.Brokers.NodeIDs(), int32(n.id)) {
		return fmt.Errorf("broker %d has not joined yet", n.id)
	}
	return err
}
