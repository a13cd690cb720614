package ledger

import (
	"context"
	"slices"

	"registrar/internal/event"
)

var redactScript = compose("allow-oom", "../redact")

// RedactPending takes erased users out of the pending changes, where a dead letter may keep them for any time.
// It fails unless the ledger was open throughout, since a rebuild may be loading them from an older snapshot.
func (l *Ledger) RedactPending(ctx context.Context, redactor *event.Redactor) error {
	status, err := l.Status(ctx)
	if err != nil {
		return err
	}
	if !status.Open() {
		return ErrClosed
	}
	err = l.scanHash(ctx, keyPending, func(fields []string) error {
		for field := range slices.Chunk(fields, 2) {
			if draft := string(redactor.JSON([]byte(field[1]))); draft != field[1] {
				if _, err := l.run(ctx, redactScript, field[0], draft); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return l.stillIn(ctx, status.Epoch)
}
