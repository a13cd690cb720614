package activities

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/twmb/franz-go/pkg/kgo"
	"go.temporal.io/sdk/activity"

	"registrar/hotpath/admission"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// DeadLetters publishes, replays and purges them.
type DeadLetters struct {
	stores   Stores
	admitter *admission.Admitter
}

// PublishDeadLetters copies to Kafka the rulings and the dead letters that are not there yet, and counts the letters.
func (d *DeadLetters) PublishDeadLetters(ctx context.Context) (int, error) {
	if err := d.stores.publishRulings(ctx); err != nil {
		return 0, err
	}
	return d.stores.publishDeadLetters(ctx)
}

func (s Stores) publishDeadLetters(ctx context.Context) (int, error) {
	usable := map[string]bool{}
	hasDLT := func(topic string) bool {
		if _, asked := usable[topic]; !asked {
			usable[topic] = s.Kafka.CreateDLT(ctx, topic) == nil
		}
		return usable[topic]
	}
	for total := 0; ; {
		n, err := s.Postgres.PublishDeadLetters(ctx, func(letters []postgres.DeadLetter) error {
			messages := make([]kafka.Message, len(letters))
			for i, letter := range letters {
				// Where another system's topic can't be given one, its dead letters must not block the rest.
				if letter.Group != "" && hasDLT(letter.Topic) {
					messages[i] = s.dltMessage(letter)
				} else {
					messages[i] = deadLetterMessage(letter)
				}
			}
			return s.Kafka.Send(ctx, messages...)
		})
		if total += n; err != nil || n == 0 {
			return total, err
		}
	}
}

func deadLetterMessage(letter postgres.DeadLetter) kafka.Message {
	// Wrapped, a record this large could pass Kafka's limit and block the rest. Postgres keeps it whole.
	const largest = 128 << 10
	if len(letter.Value) > largest {
		letter.Value = nil
	}
	id := strconv.AppendInt(nil, letter.ID, 10)
	return kafka.Message{Topic: kafka.DeadLetterTopic, Key: id, Value: event.Encode(letter.Envelope())}
}

// dltMessage is a consumer's dead letter as it came, with its story in headers.
func (s Stores) dltMessage(letter postgres.DeadLetter) kafka.Message {
	m := kafka.Message{Topic: kafka.DLT(letter.Topic), Key: letter.Key, Value: letter.Value}
	header := func(key string, value any) {
		m.Headers = append(m.Headers, kgo.RecordHeader{Key: key, Value: fmt.Append(nil, value)})
	}
	header("deadLetterId", letter.ID)
	header("consumerGroup", s.Kafka.Name(letter.Group))
	header("errorCode", letter.Code)
	header("errorMessage", letter.Message)
	header("retryCount", letter.RetryCount)
	header("sourceTopic", s.Kafka.Name(letter.Topic))
	header("sourcePartition", letter.Partition)
	header("sourceOffset", letter.Offset)
	// With these headers it could pass Kafka's limit, and block the rest. Postgres keeps it whole.
	if size := len(m.Key) + len(m.Value); size > 960<<10 {
		m.Key, m.Value = nil, nil
		header("omittedBytes", size)
	}
	return m
}

// Selection names dead letters, and the admin who chose them.
type Selection struct {
	IDs   []int64          `json:"ids,omitempty"`
	All   bool             `json:"all,omitempty"`
	Actor enrollment.Actor `json:"actor"`
}

// Tally counts a workflow's dead letters by outcome.
type Tally map[postgres.Outcome]int

// Waiting counts those that have no result yet.
func (t Tally) Waiting() int { return t[postgres.OutcomeWaiting] }

// ChooseDeadLetters fixes which dead letters the calling workflow works on.
func (d *DeadLetters) ChooseDeadLetters(ctx context.Context, s Selection) (Tally, error) {
	if err := d.stores.Postgres.ChooseDeadLetters(ctx, workflowID(ctx), s.IDs, s.All); err != nil {
		return nil, err
	}
	return d.stores.Postgres.CountResults(ctx, workflowID(ctx))
}

func workflowID(ctx context.Context) string { return activity.GetInfo(ctx).WorkflowExecution.ID }

// eachChosen passes the workflow's dead letters that have no result to work, for one round.
func (d *DeadLetters) eachChosen(ctx context.Context, work func([]postgres.Chosen) error) (Tally, error) {
	working, stop := round(ctx)
	defer stop()
	for working.Err() == nil {
		chosen, err := d.stores.Postgres.WaitingDeadLetters(ctx, workflowID(ctx))
		if err != nil {
			return nil, err
		}
		if len(chosen) == 0 {
			break
		}
		if err := work(chosen); err != nil {
			return nil, err
		}
		d.stores.tryPublishRulings(ctx)
	}
	return d.stores.Postgres.CountResults(ctx, workflowID(ctx))
}

// PurgeDeadLetters gives up on the chosen dead letters. That voids their stamps, so that no stray copy
// can commit, and only then frees their seats.
func (d *DeadLetters) PurgeDeadLetters(ctx context.Context, actor enrollment.Actor) (Tally, error) {
	s := d.stores
	return d.eachChosen(ctx, func(chosen []postgres.Chosen) error {
		var purged []postgres.DeadLetter
		err := s.Postgres.Transact(ctx, func(tx postgres.Tx) (err error) {
			if purged, err = tx.CloseDeadLetters(ctx, idsOf(chosen), postgres.Purged); err != nil {
				return err
			}
			results := make([]postgres.Result, len(chosen))
			for i, letter := range chosen {
				results[i] = postgres.Result{ID: letter.ID, Outcome: postgres.OutcomeNotFound}
				if slices.ContainsFunc(purged, func(p postgres.DeadLetter) bool { return p.ID == letter.ID }) {
					results[i].Outcome = postgres.OutcomePurged
				}
			}
			return recordResults(ctx, tx, event.DeadLetterPurged, actor, chosen, results)
		})
		if err != nil {
			return err
		}
		changes := postgres.ChangesOf(purged)
		state, err := s.Postgres.State(ctx, postgres.PairsOf(changes))
		if err == nil {
			s.trySettle(ctx, state.Rows, stampsOf(changes))
		}
		return err
	})
}

// recordResults stores a result for each chosen dead letter, with an event if anything was done to it.
func recordResults(ctx context.Context, tx postgres.Tx, kind event.Kind, actor enrollment.Actor, chosen []postgres.Chosen, results []postgres.Result) error {
	recorded, err := tx.RecordResults(ctx, workflowID(ctx), results)
	if err != nil {
		return err
	}
	var events []event.Event
	for i, letter := range chosen {
		if results[i].Outcome == postgres.OutcomeNotFound || !slices.Contains(recorded, letter.ID) {
			continue
		}
		before := event.DeadLetterState{Status: string(postgres.Open), ErrorCode: letter.Code, TermID: letter.TermID}
		if change := letter.Change(); change != nil {
			before.UserID, before.CourseID, before.Moves = change.UserID, change.Moves[0].CourseID, change.Moves
		}
		after := before
		after.Status = string(results[i].Outcome)
		events = append(events, event.New(kind, actor, strconv.FormatInt(letter.ID, 10), before, after))
	}
	return tx.Journal(ctx, events...)
}

func stampsOf(changes []*enrollment.Change) []enrollment.Stamp {
	stamps := make([]enrollment.Stamp, len(changes))
	for i, change := range changes {
		stamps[i] = change.Stamp
	}
	return stamps
}

func idsOf(chosen []postgres.Chosen) []int64 {
	ids := make([]int64, len(chosen))
	for i, letter := range chosen {
		ids[i] = letter.ID
	}
	return ids
}
