package postgres

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// A ruling is written in the transaction that decides it, and sent to Kafka afterwards. Sent first, it could outlive a
// decision that was never made, and a restore would then discard a change that was kept.
func (tx Tx) rule(ctx context.Context, rulings ...event.Ruling) error {
	if len(rulings) == 0 {
		return nil
	}
	return tx.q.AddRulings(ctx, convert(rulings, func(r event.Ruling) []byte { return event.Encode(r) }))
}

// ruleFence needs the fence's lock, under which no offset moves.
func (tx Tx) ruleFence(ctx context.Context, epoch int64) error {
	rows, err := tx.q.AllOffsets(ctx)
	if err != nil {
		return err
	}
	offsets := map[string]map[int32]int64{}
	for _, row := range rows {
		if offsets[row.TopicID] == nil {
			offsets[row.TopicID] = map[int32]int64{}
		}
		offsets[row.TopicID][int32(row.Partition)] = row.NextOffset
	}
	return tx.rule(ctx, event.Ruling{Fence: epoch, Offsets: offsets})
}

// ruleClosed leaves out the changes that were replayed, since the log has those replays.
func (tx Tx) ruleClosed(ctx context.Context, letters []DeadLetter) error {
	var rulings []event.Ruling
	for _, letter := range letters {
		change := letter.Change()
		if letter.Group != "" || (change != nil && letter.State != Purged) {
			continue
		}
		ruling := event.Ruling{Letter: letterDigest(letter.Identity), State: string(letter.State)}
		if change != nil {
			ruling.Purged = &change.Stamp
		}
		rulings = append(rulings, ruling)
	}
	return tx.rule(ctx, rulings...)
}

// letterDigest keeps a student's id out of a topic that retention does not trim.
func letterDigest(identity string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(identity)))
}

// PublishRulings passes the rulings that Kafka may lack to send, and forgets those that it takes.
func (s *Store) PublishRulings(ctx context.Context, send func([][]byte) error) error {
	return scan(func(last db.Ruling) ([]db.Ruling, error) { return s.q.RulingsAfter(ctx, last.RulingID, 500) }, func(rows []db.Ruling) error {
		if err := send(convert(rows, func(row db.Ruling) []byte { return row.Body })); err != nil {
			return err
		}
		return s.q.DeleteRulings(ctx, convert(rows, func(row db.Ruling) int64 { return row.RulingID }))
	})
}

// CloseAgain closes the dead letters that were closed before a restore, and makes no event of it. It must wait until the
// log has been played: a purge also voids the pair's older changes, which may have been applied before it.
func (s *Store) CloseAgain(ctx context.Context, rulings []event.Ruling) error {
	closedAs := map[string]LetterState{}
	for _, r := range rulings {
		if state := LetterState(r.State); state == Purged || state == Resolved {
			closedAs[r.Letter] = state
		}
	}
	if len(closedAs) == 0 {
		return nil
	}
	open, err := s.q.OpenLettersOfLog(ctx)
	if err != nil {
		return err
	}
	ids := map[LetterState][]int64{}
	for _, letter := range open {
		if state, closed := closedAs[letterDigest(letter.Identity)]; closed {
			ids[state] = append(ids[state], letter.DeadLetterID)
		}
	}
	for state, ids := range ids {
		if _, err := s.q.CloseDeadLetters(ctx, string(state), ids); err != nil {
			return err
		}
	}
	return nil
}

// Precedents are the rulings that bear on one partition. They change nothing, unless the database has forgotten them.
type Precedents struct {
	fences      []fence
	newestFence int64
	// purged has letters' digests by their stamps.
	purged       map[enrollment.Stamp][]string
	newestPurged enrollment.Stamp
}

type fence struct{ epoch, offset int64 }

// PrecedentsOf picks them out for a partition of the log.
func PrecedentsOf(rulings []event.Ruling, topicID string, partition int32) Precedents {
	p := Precedents{purged: map[enrollment.Stamp][]string{}}
	for _, r := range rulings {
		if r.Fence > 0 {
			p.fences, p.newestFence = append(p.fences, fence{r.Fence, r.Offsets[topicID][partition]}), max(p.newestFence, r.Fence)
		}
		if r.Purged != nil {
			if p.purged[*r.Purged] = append(p.purged[*r.Purged], r.Letter); r.Purged.After(p.newestPurged) {
				p.newestPurged = *r.Purged
			}
		}
	}
	return p
}

// fenced reports whether a record came after a fence that shut its epoch out.
func (p Precedents) fenced(change logged) bool {
	return slices.ContainsFunc(p.fences, func(f fence) bool { return change.Stamp.Epoch < f.epoch && change.source.Offset >= f.offset })
}

// holdBackPurged parks the changes that were purged, which a restored database might otherwise take, and returns the
// rest. The changes come oldest first, so it stops at the first that is newer than every purge.
func (w *batchWriter) holdBackPurged(ctx context.Context, changes []logged) ([]logged, error) {
	p := w.batch.Precedents
	for i := 0; i < len(changes) && !changes[i].Stamp.After(p.newestPurged); {
		change := changes[i]
		letters, suspect := p.purged[change.Stamp]
		if !suspect || !slices.Contains(letters, letterDigest(change.identity())) || !change.Alters(w.state.Rows) {
			i++
			continue
		}
		if err := w.reject(ctx, change, string(Purged), "The change was purged before the database was restored"); err != nil {
			return nil, err
		}
		changes = slices.Delete(changes, i, i+1)
	}
	return changes, nil
}
