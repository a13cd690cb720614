package kafka

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"registrar/internal/event"
)

// The topics, without the prefix.
const (
	LogTopic        = "enrollment_reserved"
	DeadLetterTopic = "enrollment_dlq"
	EpochTopic      = "enrollment_epoch"
)

type topic struct {
	partitions int32
	configs    map[string]string
}

func milliseconds(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }

var (
	keptForGood = map[string]string{"retention.ms": "-1"}
	deadLetters = topic{1, map[string]string{"retention.ms": milliseconds(7 * 24 * time.Hour)}}
)

var topics = func() map[string]topic {
	all := map[string]topic{
		// The offsets are in Postgres, and a restore from a backup replays from them.
		LogTopic:        {6, keptForGood},
		DeadLetterTopic: deadLetters,
		// A week, like the dead letters. Postgres remembers the batches that it has counted for a day longer.
		event.ReceiptsTopic: deadLetters, DLT(event.ReceiptsTopic): deadLetters,
		// Short segments, since only closed ones are compacted and every process reads this from its start.
		EpochTopic: {1, map[string]string{"cleanup.policy": "compact", "segment.ms": milliseconds(10 * time.Minute)}},
	}
	for _, name := range event.Topics {
		// A group that is new, or reset, reads the whole history.
		all[name], all[DLT(name)] = topic{3, keptForGood}, deadLetters
	}
	return all
}()

// DLT names the topic for the records of another that a consumer gave up on.
func DLT(topic string) string { return topic + "-dlt" }

// CreateTopics creates the topics that are missing. It leaves alone those that exist, and returns
// once all can be used.
func (c *Cluster) CreateTopics(ctx context.Context) error { return c.create(ctx, topics) }

// CreateDLT creates the DLT of a topic, unless it is there.
func (c *Cluster) CreateDLT(ctx context.Context, of string) error {
	if _, known := topics[DLT(of)]; known {
		return nil
	}
	if _, err := c.describe(ctx, DLT(of)); !errors.Is(err, ErrNoTopic) {
		return err
	}
	return c.create(ctx, map[string]topic{DLT(of): deadLetters})
}

// safeReplicas lets a topic lose a broker and still take writes that two have.
const safeReplicas = 3

// replicas is how many a topic should have.
func (c *Cluster) replicas(ctx context.Context) (int, error) {
	if c.config.Replicas > 0 {
		return c.config.Replicas, nil
	}
	brokers, err := c.admin.ListBrokers(ctx)
	return min(len(brokers), safeReplicas), err
}

func (c *Cluster) create(ctx context.Context, topics map[string]topic) error {
	replicas, err := c.replicas(ctx)
	if err != nil {
		return err
	}
	created := 0
	for name, t := range topics {
		if _, err := c.describe(ctx, name); err == nil {
			continue
		}
		configs := map[string]*string{"min.insync.replicas": new(strconv.Itoa(min(replicas, 2)))}
		for key, value := range t.configs {
			configs[key] = &value
		}
		_, err := c.admin.CreateTopic(ctx, t.partitions, int16(replicas), configs, c.Name(name))
		if err != nil && !errors.Is(err, kerr.TopicAlreadyExists) {
			return fmt.Errorf("creating topic %s with %d replicas: %w", c.Name(name), replicas, err)
		}
		created++
	}
	// A broker that is down looks the same as one that the cluster does not have.
	if created > 0 && c.config.Replicas == 0 && replicas < safeReplicas {
		slog.WarnContext(ctx, "created topics with too few replicas to lose a broker, since no more brokers answered; "+
			"if that is as meant, say so with REGISTRAR_KAFKA_REPLICAS", "topics", created, "replicas", replicas)
	}
	// Brokers learn of a new topic a moment after the controller has it.
	for {
		if _, err = c.describe(ctx, slices.Collect(maps.Keys(topics))...); err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// ErrNoTopic means that a topic has not been created.
var ErrNoTopic = errors.New("a topic is missing: run `registrar migrate`")

func (c *Cluster) describe(ctx context.Context, names ...string) (kadm.TopicDetails, error) {
	prefixed := make([]string, len(names))
	for i, name := range names {
		prefixed[i] = c.Name(name)
	}
	metadata, err := c.admin.Metadata(ctx, prefixed...)
	if err == nil {
		err = metadata.Topics.Error()
	}
	if errors.Is(err, kerr.UnknownTopicOrPartition) {
		return nil, ErrNoTopic
	}
	if err != nil {
		return nil, fmt.Errorf("kafka: %w", err)
	}
	return metadata.Topics, nil
}

// CheckTopics returns ErrNoTopic if one is missing, and a warning for each setting that lets Kafka lose
// a record that it acked.
func (c *Cluster) CheckTopics(ctx context.Context) (warnings []string, err error) {
	details, err := c.describe(ctx, slices.Collect(maps.Keys(topics))...)
	if err != nil {
		return nil, err
	}
	wanted, err := c.replicas(ctx)
	if err != nil {
		return nil, fmt.Errorf("kafka: %w", err)
	}
	var short []string
	for _, t := range details.Sorted() {
		if has := t.Partitions.NumReplicas(); has < wanted {
			short = append(short, fmt.Sprintf("%s has %d", t.Topic, has))
		}
	}
	if len(short) > 0 {
		warnings = append(warnings, fmt.Sprintf("topics have fewer than %d replicas, so reassign their partitions: %s", wanted, strings.Join(short, ", ")))
	}
	described, err := c.admin.DescribeTopicConfigs(ctx, c.Name(LogTopic), c.Name(EpochTopic))
	if err != nil {
		return append(warnings, "the topics' settings could not be read: "+err.Error()), nil //nolint:nilerr // A campus may not allow it.
	}
	for _, t := range described {
		if details[t.Name].Partitions.NumReplicas() < 2 {
			continue
		}
		for _, config := range t.Configs {
			if setting := config.Key + "=" + config.MaybeValue(); setting == "min.insync.replicas=1" || setting == "unclean.leader.election.enable=true" {
				warnings = append(warnings, fmt.Sprintf("topic %s has %s, so losing one broker can lose accepted enrollments", t.Name, setting))
			}
		}
	}
	return warnings, nil
}
