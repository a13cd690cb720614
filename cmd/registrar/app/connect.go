package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"registrar/activities"
	"registrar/hotpath/ledger"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
	"registrar/temporal"
)

// The stores, by their settings.
const (
	postgresSetting = "REGISTRAR_POSTGRES_URL"
	redisSetting    = "REGISTRAR_REDIS_URL"
	kafkaSetting    = "REGISTRAR_KAFKA_BROKERS"
	temporalSetting = "REGISTRAR_TEMPORAL_ADDRESS"
)

var allStores = []string{postgresSetting, redisSetting, kafkaSetting, temporalSetting}

// storesOf names the stores that each role uses. A process needs no setting for any other.
var storesOf = map[Role][]string{
	Gateway:       {postgresSetting, redisSetting},
	Enrollment:    {redisSetting, kafkaSetting},
	Course:        allStores,
	Worker:        allStores,
	Audit:         {postgresSetting, kafkaSetting, temporalSetting},
	Notifications: {postgresSetting, kafkaSetting, temporalSetting},
}

// needed lists the stores that the roles use.
func (s *Settings) needed() []string {
	return slices.DeleteFunc(slices.Clone(allStores), func(store string) bool {
		return !slices.ContainsFunc(s.Roles, func(role Role) bool { return slices.Contains(storesOf[role], store) })
	})
}

// clients holds a client for each store that a command needs.
type clients struct {
	activities.Stores
	temporal *temporal.Client
	closers  []func()
	checks   map[string]func(context.Context) error
}

// connect makes clients for the stores named by their settings. It dials none of them.
func (s *Stores) connect(settings ...string) (*clients, error) {
	c := &clients{checks: map[string]func(context.Context) error{}}
	for _, setting := range settings {
		store := map[string]struct {
			value   string
			prepare func(*Stores) error
		}{
			postgresSetting: {s.PostgresURL, c.preparePostgres},
			redisSetting:    {s.RedisURL, c.prepareRedis},
			kafkaSetting:    {strings.Join(s.KafkaBrokers, ""), c.prepareKafka},
			temporalSetting: {s.TemporalAddress, c.prepareTemporal},
		}[setting]
		err := errors.New("not set; `registrar dev` starts the stores itself, and writes their settings to its data folder")
		if store.value != "" {
			err = store.prepare(s)
		}
		if err != nil {
			c.close()
			return nil, fmt.Errorf("%s: %w", setting, err)
		}
	}
	return c, nil
}

func (c *clients) close() {
	for _, closer := range c.closers {
		closer()
	}
}

func (c *clients) preparePostgres(s *Stores) (err error) {
	if c.Postgres, err = postgres.New(s.PostgresURL); err != nil {
		if unread, ok := errors.AsType[*fs.PathError](err); ok {
			return unread
		}
		return errors.New("not a Postgres URL or connection string") // The parser's error may quote the password.
	}
	c.closers, c.checks[postgresSetting] = append(c.closers, c.Postgres.Close), c.Postgres.CheckSchema
	return nil
}

func (c *clients) prepareRedis(s *Stores) error {
	secure, err := s.RedisTLS.config("REGISTRAR_REDIS_TLS", false)
	if err != nil {
		return err
	}
	if c.Ledger, err = ledger.NewWithTLS(s.RedisURL, secure); err != nil {
		return err
	}
	if c.Ledger.Grades, err = s.grades(); err != nil {
		return err
	}
	c.closers, c.checks[redisSetting] = append(c.closers, c.Ledger.Disconnect), c.Ledger.CheckServer
	return nil
}

func (c *clients) prepareKafka(s *Stores) error {
	options, err := s.kafkaOptions()
	if err != nil {
		return err
	}
	if c.Kafka, err = kafka.New(kafka.Config{Brokers: s.KafkaBrokers, Prefix: s.KafkaTopicPrefix, Replicas: int(s.KafkaReplicas), Options: options}); err != nil {
		return err
	}
	c.closers = append(c.closers, c.Kafka.Close)
	c.checks[kafkaSetting] = func(ctx context.Context) error {
		warnings, err := c.Kafka.CheckTopics(ctx)
		for _, warning := range warnings {
			slog.WarnContext(ctx, "a Kafka setting weakens the promises", "problem", warning)
		}
		return err
	}
	return nil
}

func (c *clients) prepareTemporal(s *Stores) error {
	if _, _, err := net.SplitHostPort(s.TemporalAddress); err != nil {
		return errors.New("not host:port")
	}
	options, err := s.temporalOptions()
	if err != nil {
		return err
	}
	if c.temporal, err = temporal.New(temporal.Config{Options: options, UIURL: s.TemporalUIURL}); err != nil {
		return err
	}
	c.closers, c.checks[temporalSetting] = append(c.closers, c.temporal.Close), c.temporal.Check
	return nil
}

// startupWait lets stores that start at the same moment come up.
const startupWait = 8 * time.Second

// unreachableError is a store that did not answer. Any other error of check is one that answered, and is unfit.
type unreachableError struct {
	setting string
	cause   error
}

func (e *unreachableError) Error() string {
	return fmt.Sprintf("can't reach the store in %s: %s", e.setting, oneLine(e.cause))
}

func oneLine(err error) string { return strings.Join(strings.Fields(err.Error()), " ") }

// check waits for every store to answer, and returns an error for each that is not fit for use.
func (c *clients) check(ctx context.Context) map[string]error {
	var group sync.WaitGroup
	var mutex sync.Mutex
	failures := map[string]error{}
	for setting, check := range c.checks {
		group.Go(func() {
			if err := await(ctx, setting, check); err != nil {
				mutex.Lock()
				defer mutex.Unlock()
				failures[setting] = err
			}
		})
	}
	group.Wait()
	return failures
}

func await(ctx context.Context, setting string, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, startupWait)
	defer cancel()
	var telling error
	for {
		err := check(ctx)
		if err == nil || errors.Is(err, postgres.ErrNotMigrated) || errors.Is(err, kafka.ErrNoTopic) || errors.Is(err, ledger.ErrUnfit) || isOutdated(err) {
			return err
		}
		// The last try usually says only that time ran out.
		if telling == nil || ctx.Err() == nil {
			telling = err
		}
		select {
		case <-time.After(250 * time.Millisecond):
		case <-ctx.Done():
			return &unreachableError{setting, telling}
		}
	}
}

// firstFailure picks one, so that a bad start says one line.
func firstFailure(failures map[string]error) error {
	return cmp.Or(failures[postgresSetting], failures[redisSetting], failures[kafkaSetting], failures[temporalSetting])
}
