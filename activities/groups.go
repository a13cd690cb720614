package activities

import (
	"context"
	"slices"
	"time"

	"registrar/internal/audit"
	"registrar/internal/event"
	"registrar/internal/notify"
	"registrar/internal/postgres"
)

// Group is what is particular to one consumer of the domain topics.
type Group struct {
	// Name is that of its consumer group, without the prefix, and of its task queue.
	Name   string
	topics []string
	// ignores picks the records that need no decoding.
	ignores func(record []byte) bool
	// process is safe to repeat, and bounds its own waits.
	process func(context.Context, *postgres.Store, []event.Received) error
}

// AuditGroup keeps the audit trail, of the domain topics and any others.
func AuditGroup(otherTopics []string) Group {
	return Group{
		Name: audit.Group, topics: audit.Topics(otherTopics), ignores: func([]byte) bool { return false },
		process: func(ctx context.Context, store *postgres.Store, events []event.Received) error {
			ctx, cancel := context.WithTimeout(ctx, commitTimeout)
			defer cancel()
			return store.AppendAudit(ctx, events)
		},
	}
}

// NotificationsGroup stores notifications, and may queue mail with them.
func NotificationsGroup(mailing bool) Group {
	return Group{notify.Group, notify.Topics(), notify.Ignores, func(ctx context.Context, store *postgres.Store, events []event.Received) error {
		return notify.Process(ctx, store, events, mailing)
	}}
}

// ReceiptsGroup stores refusals. A rush brings full batches, and after each of those it rests many times as long as it
// worked: refusals leave nothing pending, so that is the only sign that admission needs the machine.
func ReceiptsGroup() Group {
	const idlePerBusy = 9
	return Group{
		Name: "registrar-receipts", topics: []string{event.ReceiptsTopic}, ignores: func([]byte) bool { return false },
		process: func(ctx context.Context, store *postgres.Store, events []event.Received) error {
			for i := range events {
				began, receipts := time.Now(), events[i].Receipts()
				storing, cancel := context.WithTimeout(ctx, commitTimeout)
				err := store.AddReceiptBatch(storing, events[i].ID, receipts)
				if cancel(); err == nil && len(receipts) == event.MaxReceipts {
					err = sleep(ctx, min(idlePerBusy*time.Since(began), time.Second))
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// failures are the records that a group could not process.
type failures struct {
	// undecodable will never succeed, and rejected might.
	undecodable, rejected []postgres.Failed
}

func (f failures) all() []postgres.Failed { return slices.Concat(f.undecodable, f.rejected) }

// attempt processes the records that it can. An error is no record's fault, and says nothing of any.
func (g Group) attempt(ctx context.Context, store *postgres.Store, deliveries []event.Delivery) (failures, error) {
	var f failures
	var events []event.Received
	var sources []*event.Delivery
	for i, d := range deliveries {
		if g.ignores(d.Value) {
			continue
		}
		e, err := d.Decode()
		if err != nil {
			f.undecodable = append(f.undecodable, postgres.Failed{Delivery: d, Code: "UNREADABLE", Message: err.Error()})
			continue
		}
		if events == nil {
			events = make([]event.Received, 0, len(deliveries)-i)
		}
		events, sources = append(events, e), append(sources, &deliveries[i])
	}
	// isolate halves the events that Postgres rejects until it has the culprits.
	var isolate func(from, to int) error
	isolate = func(from, to int) error {
		err := g.process(ctx, store, events[from:to])
		code := postgres.Rejection(err)
		switch {
		case code == "":
			return err
		case to-from == 1:
			f.rejected = append(f.rejected, postgres.Failed{Delivery: *sources[from], Code: code, Message: err.Error()})
			return nil
		}
		if err := isolate(from, (from+to)/2); err != nil {
			return err
		}
		return isolate((from+to)/2, to)
	}
	if len(events) == 0 {
		return f, nil
	}
	err := isolate(0, len(events))
	return f, err
}

// replayEvents processes consumers' dead letters again. Publishing them to their topics instead would
// give them to every group, and give an event that has no id of its own a second one. A replay mails nobody.
func (s Stores) replayEvents(ctx context.Context, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	parked, err := s.Postgres.ParkedDeliveries(ctx, ids)
	if err != nil {
		return err
	}
	for _, letter := range parked {
		group := AuditGroup(nil)
		for _, other := range []Group{NotificationsGroup(false), ReceiptsGroup()} {
			if letter.Group == other.Name {
				group = other
			}
		}
		f, err := group.attempt(ctx, s.Postgres, []event.Delivery{letter.Delivery})
		if err != nil {
			return err
		}
		err = s.Postgres.Transact(ctx, func(tx postgres.Tx) error {
			if failed := f.all(); len(failed) > 0 {
				return tx.FailAgain(ctx, letter.ID, failed[0].Code, failed[0].Message)
			}
			_, err := tx.CloseDeadLetters(ctx, []int64{letter.ID}, postgres.Resolved)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
