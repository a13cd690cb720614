package telemetry

import (
	"context"
	"log/slog"
)

// WithRequestIDs adds request_id to every line that is logged with a request's context.
func WithRequestIDs(handler slog.Handler) slog.Handler { return requestIDs{handler} }

type requestIDs struct{ slog.Handler }

func (h requestIDs) Handle(ctx context.Context, record slog.Record) error {
	if e, ok := ctx.Value(exchangeKey{}).(*exchange); ok {
		record = record.Clone()
		record.AddAttrs(slog.String("request_id", e.id[0]))
	}
	return h.Handler.Handle(ctx, record)
}

func (h requestIDs) WithAttrs(attrs []slog.Attr) slog.Handler {
	return requestIDs{h.Handler.WithAttrs(attrs)}
}

func (h requestIDs) WithGroup(name string) slog.Handler { return requestIDs{h.Handler.WithGroup(name)} }
