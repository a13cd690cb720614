package ledger

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
)

// signOutsKept outlasts most sessions. The gateways put back any that last longer.
const signOutsKept = 24 * time.Hour

// RecordSignOuts keeps sessions that were signed out of, for when Postgres can't tell of them. It works on a closed ledger too.
func (l *Ledger) RecordSignOuts(ctx context.Context, sessions []enrollment.Session) error {
	oldest := streamID(time.Now().Add(-signOutsKept))
	_, err := l.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, s := range sessions {
			pipe.XAdd(ctx, &redis.XAddArgs{Stream: keySignOuts, MinID: oldest, Values: []any{"user", s.UserID, "expires", s.Expires.UnixMicro()}})
		}
		return nil
	})
	return wrap(err)
}

// SignOuts returns the sessions that were recorded since a time, and when the last of them was.
func (l *Ledger) SignOuts(ctx context.Context, since time.Time) (sessions []enrollment.Session, last time.Time, err error) {
	for from := streamID(since); ; {
		page, err := l.redis.XRangeN(ctx, keySignOuts, from, "+", chunkSize).Result()
		if err != nil {
			return nil, last, wrap(err)
		}
		for _, entry := range page {
			expires := time.UnixMicro(integer(text(entry.Values["expires"])))
			sessions = append(sessions, enrollment.Session{UserID: text(entry.Values["user"]), Expires: expires})
			millis, _, _ := strings.Cut(entry.ID, "-")
			last, from = time.UnixMilli(integer(millis)), "("+entry.ID
		}
		if len(page) < chunkSize {
			return sessions, last, nil
		}
	}
}

func streamID(at time.Time) string { return strconv.FormatInt(max(0, at.UnixMilli()), 10) }
