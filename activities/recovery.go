package activities

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"registrar/hotpath/admission"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
)

// Recovered is what Recover found.
type Recovered struct {
	// EpochsLost means that the epoch topic is not the one that the backup knew, so its rulings are gone.
	EpochsLost bool
	// HeldMail counts the messages that were queued in the backup.
	HeldMail int64
	// Erasures are those that the restore undid, or left half done.
	Erasures []EraseJob
}

// CheckStopped refuses while an enrollment or worker process is using the topics.
func CheckStopped(ctx context.Context, cluster *kafka.Cluster) error {
	before, err := cluster.EpochTopicEnd(ctx)
	if err := cmp.Or(err, sleep(ctx, admission.LeaseTime)); err != nil {
		return err
	}
	after, err := cluster.EpochTopicEnd(ctx)
	if err == nil && after != before {
		return errors.New("a Registrar process is still using these Kafka topics; stop every one first")
	}
	return err
}

// Recover brings the other stores in line with a Postgres that was restored from a backup. No process may be running.
// It is safe to repeat.
func Recover(ctx context.Context, s Stores, auditTopics []string) (r Recovered, err error) {
	if _, err := s.Ledger.Close(ctx); err != nil {
		return r, err
	}
	if r.EpochsLost, err = s.skipWhatWasUsed(ctx); err != nil {
		return r, err
	}
	if r.HeldMail, err = s.Postgres.HoldBackMail(ctx, "It was queued in a backup that was restored, and may have been sent since"); err != nil {
		return r, err
	}
	erasures, err := s.recallEvents(ctx)
	if err != nil {
		return r, err
	}
	if r.Erasures, err = s.undoneErasures(ctx, erasures, auditTopics); err != nil {
		return r, err
	}
	for _, group := range []Group{AuditGroup(auditTopics), ReceiptsGroup()} {
		if err := s.Kafka.Rewind(ctx, group.Name, group.topics); err != nil {
			return r, err
		}
	}
	return r, nil
}

// skipWhatWasUsed moves Postgres past the epochs and the numbers that were given out after the backup.
func (s Stores) skipWhatWasUsed(ctx context.Context) (epochsLost bool, _ error) {
	reader := s.Kafka.EpochReader()
	defer reader.Close()
	used, err := reader.Newest(ctx)
	if err != nil {
		return false, err
	}
	epochs, err := s.Postgres.Epochs(ctx)
	if err != nil {
		return false, err
	}
	// With an epoch that the log already has, new changes would lose to older ones.
	if epochsLost = used < epochs.Fence; epochsLost {
		if used, err = s.newestLoggedEpoch(ctx); err != nil {
			return false, err
		}
	}
	epoch, err := s.Postgres.TakeEpoch(ctx, used)
	if err != nil {
		return false, err
	}
	return epochsLost, s.Postgres.SkipNumbers(ctx, epoch)
}

func (s Stores) newestLoggedEpoch(ctx context.Context) (newest int64, _ error) {
	end, err := s.Kafka.LogEnd(ctx)
	if err != nil {
		return 0, err
	}
	persisted, err := s.Postgres.Offsets(ctx, end.TopicID)
	if err != nil {
		return 0, err
	}
	for partition, offset := range end.Offsets {
		epoch, err := s.Kafka.NewestLoggedEpoch(ctx, partition, persisted[partition], offset)
		if err != nil {
			return 0, err
		}
		newest = max(newest, epoch)
	}
	return newest, nil
}

// recallEvents stores again, with no mail, the notifications of the events that their group had read. The relay will
// publish some of those events anew, and they then tell nobody. It returns each erased user's event.
func (s Stores) recallEvents(ctx context.Context) (map[string]event.Received, error) {
	group, read := NotificationsGroup(false), map[string]map[int32]int64{}
	for _, topic := range group.topics {
		var err error
		if read[topic], err = s.Kafka.GroupOffsets(ctx, group.Name, topic); err != nil {
			return nil, err
		}
	}
	erasures := map[string]event.Received{}
	return erasures, s.Kafka.EachEvent(ctx, event.Topics, func(deliveries []event.Delivery) error {
		for _, d := range deliveries {
			if d.Topic != event.UsersTopic || string(event.PeekType(d.Value)) != event.UserErased.Type {
				continue
			}
			if e, err := d.Decode(); err == nil {
				erasures[e.EntityID] = e
			}
		}
		_, err := group.attempt(ctx, s.Postgres, slices.DeleteFunc(deliveries, func(d event.Delivery) bool { return d.Offset >= read[d.Topic][d.Partition] }))
		return err
	})
}

// undoneErasures readies Postgres for the erasures that it does not have whole. They release no seat, since the log has
// the drops of those that did.
func (s Stores) undoneErasures(ctx context.Context, erasures map[string]event.Received, auditTopics []string) ([]EraseJob, error) {
	admins, err := s.Postgres.UnfinishedErasures(ctx)
	if err != nil {
		return nil, err
	}
	kept, err := s.Postgres.ErasedAmong(ctx, slices.Collect(maps.Keys(erasures)))
	if err != nil {
		return nil, err
	}
	for _, id := range kept {
		delete(erasures, id)
	}
	for id, e := range erasures {
		// One who came after the backup has their name in Kafka all the same. If they came back removed, they would lose their seats.
		var user enrollment.User
		if err := json.Unmarshal([]byte(e.After), &user); err != nil {
			return nil, err
		}
		user.Active, admins[id] = true, e.ActorID
		if err := s.Postgres.AddIfMissing(ctx, user); err != nil {
			return nil, err
		}
	}
	if len(admins) == 0 {
		return nil, nil
	}
	var jobs []EraseJob
	for _, id := range slices.Sorted(maps.Keys(admins)) {
		jobs = append(jobs, EraseJob{UserID: id, Actor: enrollment.Actor{ID: admins[id], Role: enrollment.Admin}, AuditTopics: auditTopics})
	}
	// An erasure learns a user's names from the trail, which takes none once it has begun.
	audit := AuditGroup(auditTopics)
	return jobs, s.Kafka.EachEvent(ctx, audit.topics, func(deliveries []event.Delivery) error {
		_, err := audit.attempt(ctx, s.Postgres, deliveries) // Failures are for the group itself to set aside.
		return err
	})
}
