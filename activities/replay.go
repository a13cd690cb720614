package activities

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// ReplayDeadLetters tries the chosen dead letters again, and waits to learn how each one fared.
func (d *DeadLetters) ReplayDeadLetters(ctx context.Context, actor enrollment.Actor) (Tally, error) {
	store := d.stores.Postgres
	return d.eachChosen(ctx, func(chosen []postgres.Chosen) error {
		if err := d.replay(ctx, actor, chosen); err != nil {
			return err
		}
		waiting, cancel := context.WithTimeout(ctx, roundTime)
		defer cancel()
		err := until(waiting, func() (done bool, err error) {
			chosen, err = store.WaitingDeadLetters(waiting, workflowID(ctx))
			return !slices.ContainsFunc(chosen, unanswered), err
		})
		if err != nil {
			return fmt.Errorf("waiting for replayed records to be processed: %w", err)
		}
		results, err := d.replayResults(ctx, chosen)
		if err != nil {
			return err
		}
		return store.Transact(ctx, func(tx postgres.Tx) error {
			return recordResults(ctx, tx, event.DeadLetterReplayed, actor, chosen, results)
		})
	})
}

func unanswered(letter postgres.Chosen) bool {
	return letter.State == postgres.Open && !letter.FailedSince
}

func (d *DeadLetters) replay(ctx context.Context, actor enrollment.Actor, chosen []postgres.Chosen) error {
	var records []event.Record
	var foreign []postgres.DeadLetter
	var events []int64
	for _, letter := range chosen {
		if !unanswered(letter) {
			continue
		}
		if letter.Group != "" {
			events = append(events, letter.ID)
		} else if change := letter.Change(); change != nil {
			// With its own stamp, so that a later drop still wins. The id lets it past the fence.
			change.DeadLetterID = letter.ID
			records = append(records, event.RecordOf(change))
		} else {
			foreign = append(foreign, letter.DeadLetter)
		}
	}
	return errors.Join(d.stores.Kafka.Log(ctx, records...), d.admitForeign(ctx, actor, foreign), d.stores.replayEvents(ctx, events))
}

// admitForeign replays records that the ledger did not write. They hold no seat, so each has to ask for one.
func (d *DeadLetters) admitForeign(ctx context.Context, actor enrollment.Actor, letters []postgres.DeadLetter) error {
	refusals := make([]*enrollment.Refusal, len(letters))
	var group errgroup.Group
	for i, letter := range letters {
		group.Go(func() (err error) {
			refusals[i], err = d.admitRecord(actor, letter)
			return err
		})
	}
	if err := group.Wait(); err != nil || len(letters) == 0 {
		return err
	}
	return d.stores.Postgres.Transact(ctx, func(tx postgres.Tx) error {
		var admitted []int64
		for i, letter := range letters {
			if refusals[i] == nil {
				admitted = append(admitted, letter.ID)
			} else if err := tx.FailAgain(ctx, letter.ID, string(refusals[i].Code), refusals[i].Message); err != nil {
				return err
			}
		}
		_, err := tx.CloseDeadLetters(ctx, admitted, postgres.Resolved)
		return err
	})
}

func asksForSeat(c *enrollment.Change) bool {
	return c != nil && len(c.Moves) > 0 && cmp.Or(c.Moves[0].Status, enrollment.Confirmed) == enrollment.Confirmed &&
		cmp.Or(enrollment.CheckUserID("userId", c.UserID), enrollment.CheckID("courseId", c.Moves[0].CourseID)) == nil
}

// admitRecord returns a nil refusal if the student that the record names now has the seat.
func (d *DeadLetters) admitRecord(actor enrollment.Actor, letter postgres.DeadLetter) (*enrollment.Refusal, error) {
	named, _ := event.DecodeChange(letter.Value)
	if !asksForSeat(named) {
		return &enrollment.Refusal{Code: enrollment.Code(letter.Code), Message: letter.Message}, nil
	}
	err := d.admitter.Admit(ledger.Request{
		Request: rules.Request{Items: []rules.Item{{CourseID: named.Moves[0].CourseID}}},
		UserID:  named.UserID, ActorID: actor.ID, Access: access.Operators, Cause: enrollment.ByReplay,
		Key: fmt.Sprintf("dead letter %d, try %d", letter.ID, letter.RetryCount),
	}).Err
	refusal, _ := errors.AsType[*enrollment.Refusal](err)
	if err == nil || undecided(err) {
		return nil, err
	}
	if refusal.Code == enrollment.DuplicateRequest {
		refusal = enrollment.Refuse(refusal.Original, "The enrollment was refused with %s", refusal.Original)
	}
	if refusal.Code == "" || refusal.Code == enrollment.AlreadyEnrolled {
		refusal = nil
	}
	return refusal, nil
}

func (d *DeadLetters) replayResults(ctx context.Context, chosen []postgres.Chosen) ([]postgres.Result, error) {
	letters := make([]postgres.DeadLetter, len(chosen))
	for i, letter := range chosen {
		letters[i] = letter.DeadLetter
	}
	state, err := d.stores.Postgres.State(ctx, postgres.PairsOf(postgres.ChangesOf(letters)))
	results := make([]postgres.Result, len(letters))
	for i, letter := range letters {
		results[i].ID = letter.ID
		switch letter.State {
		case postgres.Open:
			results[i].Outcome, results[i].Detail = postgres.OutcomeFailed, letter.Message
		case postgres.Purged:
			results[i].Outcome = postgres.OutcomeNotFound
		case postgres.Resolved:
			results[i].Outcome = postgres.OutcomeReplayed
			if change := letter.Change(); change != nil && overtaken(change, state.Rows) {
				results[i].Detail = "A later change to the same enrollment stands"
			}
		}
	}
	return results, err
}

func overtaken(c *enrollment.Change, rows postgres.Rows) bool {
	return slices.ContainsFunc(c.Moves, func(m enrollment.Move) bool { return rows[c.Pair(m)].Stamp != c.Stamp })
}
