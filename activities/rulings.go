package activities

import (
	"context"
	"log/slog"
	"time"
)

func (s Stores) publishRulings(ctx context.Context) error {
	return s.Postgres.PublishRulings(ctx, func(rulings [][]byte) error { return s.Kafka.SendRulings(ctx, rulings) })
}

// tryPublishRulings is publishRulings for work that can do without Kafka. The sweep makes up for it.
func (s Stores) tryPublishRulings(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if err := s.publishRulings(ctx); err != nil {
		slog.WarnContext(ctx, "left rulings for the sweep to publish", "error", err)
	}
}

// closeAgain does nothing, unless Postgres was restored.
func (s Stores) closeAgain(ctx context.Context) error {
	rulings, err := s.Kafka.Rulings(ctx)
	if err != nil {
		return err
	}
	return s.Postgres.CloseAgain(ctx, rulings)
}
