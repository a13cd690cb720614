package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/stack"
)

var (
	kafkaFaults = []fault{
		{name: "Kafka down", inject: stopKafka, outage: 30 * time.Second},
		{name: "Kafka down and Redis emptied", inject: stopKafkaAndFlush},
		{name: "the log delivered again", inject: redeliver},
	}
	postgresDown = fault{name: "Postgres down", inject: stopPostgres, outage: time.Minute}
	temporalDown = fault{name: "Temporal down", inject: stopTemporal, outage: time.Minute}
	leaderKilled = fault{name: "the leader of three brokers killed", inject: killLeader}
)

// keepDown kills a store for the time of the strike, and calls meanwhile at the end of it.
func (b *blow) keepDown(store stack.Broker, meanwhile func()) {
	b.storesUp.RLock()
	defer b.storesUp.RUnlock()
	store.Kill()
	time.Sleep(b.lasts)
	meanwhile()
	require.NoError(b.t, store.Restart(b.ctx))
}

func stopKafka(b *blow) {
	refused := b.answered(20, http.StatusServiceUnavailable)
	b.keepDown(b.Servers.Kafka.Brokers[0], func() { b.hits("requests get 503", refused) })
}

// Whatever the ledger decided and Kafka did not get is then gone for good.
func stopKafkaAndFlush(b *blow) {
	b.keepDown(b.Servers.Kafka.Brokers[0], func() { b.redis("FLUSHALL") })
}

func stopPostgres(b *blow) { b.keepDown(b.Servers.Postgres, b.admissionGoesOn) }
func stopTemporal(b *blow) { b.keepDown(b.Servers.Temporal, b.admissionGoesOn) }

func (b *blow) admissionGoesOn() {
	// Another fault may have closed the ledger, and a rebuild needs every store.
	if b.alone {
		b.must("admission goes on", b.answered(30, http.StatusAccepted))
	}
}

// redeliver appends a copy of each of the round's records to the log, out of order. Copying all would double the log each time.
func redeliver(b *blow) {
	ctx, cancel := context.WithTimeout(b.ctx, stack.Timeout)
	defer cancel()
	topic := b.Topic(logTopic)
	ends, err := kadm.NewClient(b.Kafka).ListEndOffsets(ctx, topic)
	require.NoError(b.t, unless(err, ends.Error() == nil, "%v", ends.Error()))
	var missing int64
	starts := map[int32]kgo.Offset{}
	ends.Each(func(end kadm.ListedOffset) {
		start := b.logStart[topic][end.Partition].Offset
		starts[end.Partition], missing = kgo.NewOffset().At(start), missing+end.Offset-start
	})
	reader := b.KafkaClient(kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{topic: starts}))
	defer reader.Close()
	var copies []*kgo.Record
	for missing > 0 {
		fetches := reader.PollFetches(ctx)
		require.NoError(b.t, fetches.Err())
		for record := range fetches.RecordsAll() {
			if record.Offset < ends[topic][record.Partition].Offset {
				copies, missing = append(copies, &kgo.Record{Topic: topic, Key: record.Key, Value: record.Value}), missing-1
			}
		}
	}
	require.NotEmpty(b.t, copies)
	rand.New(rand.NewPCG(uint64(b.after), 0)).Shuffle(len(copies), func(i, j int) { copies[i], copies[j] = copies[j], copies[i] })
	require.NoError(b.t, b.Kafka.ProduceSync(ctx, copies...).FirstErr())
	b.hits("Postgres reads the copies", b.caughtUp())
}

// killLeader kills the broker that leads the epoch topic, and with it a third of the log.
func killLeader(b *blow) {
	var leader int32
	b.must("every replica is in sync", func() error {
		topics, err := kadm.NewClient(b.Kafka).ListTopics(b.ctx, b.Topic(logTopic), b.Topic(epochTopic))
		leader = topics[b.Topic(epochTopic)].Partitions[0].Leader
		inSync, leads := 0, 0
		topics.EachPartition(func(p kadm.PartitionDetail) {
			if len(p.ISR) == 3 {
				inSync++
			}
			if p.Leader == leader {
				leads++
			}
		})
		return unless(err, inSync == len(topics[b.Topic(logTopic)].Partitions)+1 && leads > 1, "%+v", topics)
	})
	b.keepDown(b.Servers.Kafka.Brokers[leader], func() {
		b.must("admission goes on with two brokers", b.answered(100, http.StatusAccepted))
		b.must("persistence goes on with two brokers", b.caughtUp())
	})
}

// moveTo drains the log, and starts every process again on an empty cluster.
func moveTo(cluster *stack.Cluster) fault {
	return fault{name: "a move to a new Kafka cluster", inject: func(b *blow) {
		for _, api := range b.apis {
			api.Load().Term()
		}
		b.must("the log drains", b.caughtUp())
		for _, worker := range b.workers {
			worker.Load().Term()
		}
		rebuilt := b.rebuilt()
		b.Servers.Kafka.Brokers[0].Kill()
		b.Servers.Kafka, b.Stores.KafkaBrokers = cluster, cluster.Addrs
		b.Kafka = b.KafkaClient()
		b.Run("migrate").Want(0)
		b.launch()
		b.hits("a rebuild on the new cluster", rebuilt)
	}}
}
