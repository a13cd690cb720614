package ledger

import (
	"context"
	"slices"
)

// Put stores entries, each only over a lower revision. It works on a closed ledger too.
func (l *Ledger) Put(ctx context.Context, kind Kind, entries []Entry) error {
	return l.putAll(ctx, kind, "", entries)
}

func (l *Ledger) putAll(ctx context.Context, kind Kind, nonce string, entries []Entry) error {
	for chunk := range slices.Chunk(entries, chunkSize) {
		if _, err := l.put(ctx, kind, nonce, "", chunk); err != nil {
			return err
		}
	}
	return nil
}

// Shrink stores courses or pools whose capacity falls. It returns the oldest epoch that took any, and the seats
// held in each that has more holders than its new capacity. If there is one, or an error, some
// of the others may have been stored.
func (l *Ledger) Shrink(ctx context.Context, kind Kind, entries []Entry) (epoch int64, held map[string]int, err error) {
	held = map[string]int{}
	for chunk := range slices.Chunk(entries, chunkSize) {
		reply, err := l.put(ctx, kind, "", "guard", chunk)
		if err != nil {
			return 0, nil, err
		}
		if epoch == 0 || number(reply[0]) < epoch {
			epoch = number(reply[0])
		}
		for course := range slices.Chunk(reply[1:], 2) {
			held[text(course[0])] = int(number(course[1]))
		}
	}
	return epoch, held, nil
}

func (l *Ledger) put(ctx context.Context, kind Kind, nonce, guard string, entries []Entry) ([]any, error) {
	args := append(make([]any, 0, 3+4*len(entries)), kind.key(), nonce, guard)
	for _, entry := range entries {
		args = append(args, entry.ID, entry.encode(), entry.stored, entry.subject(kind))
	}
	reply, err := l.run(ctx, putScript, args...)
	return list(reply), err
}

// Entries reads the entry for each id. A missing one has no content.
func (l *Ledger) Entries(ctx context.Context, kind Kind, ids []string) ([]Entry, error) {
	stored, err := l.values(ctx, kind.key(), ids)
	entries := make([]Entry, len(stored))
	for i, value := range stored {
		entries[i] = decodeEntry(ids[i], value)
	}
	return entries, err
}

// CountEntries counts the entries of a kind.
func (l *Ledger) CountEntries(ctx context.Context, kind Kind) (int, error) {
	n, err := l.redis.HLen(ctx, kind.key()).Result()
	return int(n), wrap(err)
}

// EachEntry passes all entries of a kind to visit, some at a time.
func (l *Ledger) EachEntry(ctx context.Context, kind Kind, visit func([]Entry) error) error {
	return l.scanHash(ctx, kind.key(), func(fields []string) error {
		entries := make([]Entry, 0, len(fields)/2)
		for field := range slices.Chunk(fields, 2) {
			entries = append(entries, decodeEntry(field[0], field[1]))
		}
		return visit(entries)
	})
}
