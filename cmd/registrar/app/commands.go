package app

import (
	"context"
	"errors"
	"time"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// Migrate creates or updates the schema and the topics, and adds firstAdmin if there is no admin.
func Migrate(ctx context.Context, stores *Stores, firstAdmin string) error {
	if err := enrollment.CheckUserID("REGISTRAR_FIRST_ADMIN", firstAdmin); err != nil {
		return err
	}
	c, err := stores.connect(postgresSetting, kafkaSetting)
	if err != nil {
		return err
	}
	defer c.close()
	failures := c.check(ctx)
	for setting, err := range failures {
		if errors.Is(err, postgres.ErrNotMigrated) || errors.Is(err, kafka.ErrNoTopic) {
			delete(failures, setting)
		}
	}
	if err := firstFailure(failures); err != nil {
		return err
	}
	if err := c.Postgres.Migrate(ctx, firstAdmin); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return c.Kafka.CreateTopics(ctx)
}

// Verify compares the ledger, the log and Postgres. It gives the log the stated time to drain.
func Verify(ctx context.Context, stores *Stores, wait time.Duration) (activities.Verdict, error) {
	c, err := stores.connect(postgresSetting, redisSetting, kafkaSetting)
	if err != nil {
		return activities.Verdict{}, err
	}
	defer c.close()
	if err := firstFailure(c.check(ctx)); err != nil {
		return activities.Verdict{}, err
	}
	return activities.Verify(ctx, c.Stores, wait)
}
