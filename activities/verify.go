package activities

import (
	"context"
	"errors"
	"fmt"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// Verdict is what Verify found.
type Verdict struct {
	Entries     int
	Pairs       int
	Differences []string
}

func (v *Verdict) differ(format string, args ...any) {
	v.Differences = append(v.Differences, fmt.Sprintf(format, args...))
}

// Verify makes the comparisons of all the passes, and mends nothing. It gives the log the stated time
// to drain.
func Verify(ctx context.Context, s Stores, wait time.Duration) (Verdict, error) {
	var v Verdict
	status, err := s.Ledger.Status(ctx)
	if err != nil {
		return v, err
	}
	if !status.Open() {
		err = ledger.ErrClosed
	}
	for _, check := range []func() error{
		func() error { return v.epochs(ctx, s, status) },
		func() error { return v.log(ctx, s, status, wait) },
		func() error { return v.contents(ctx, s, status.Epoch) },
	} {
		if err == nil {
			err = check()
		}
	}
	if errors.Is(err, ledger.ErrClosed) || errors.Is(err, ledger.ErrDamaged) {
		v.differ("%v", err)
		return v, nil
	}
	return v, err
}

func (v *Verdict) epochs(ctx context.Context, s Stores, status ledger.Status) error {
	epochs, err := s.Postgres.Epochs(ctx)
	if err != nil {
		return err
	}
	reader := s.Kafka.EpochReader()
	defer reader.Close()
	reading, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	announced, err := reader.Newest(reading)
	if err == nil && (status.Epoch != epochs.Newest || announced != epochs.Newest) {
		v.differ("the ledger is in epoch %d, Kafka in %d, and Postgres in %d", status.Epoch, announced, epochs.Newest)
	}
	return err
}

// log checks that Postgres gets all that was in the log, or pending, when the check began.
func (v *Verdict) log(ctx context.Context, s Stores, status ledger.Status, wait time.Duration) error {
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	if err := s.drain(waiting); waiting.Err() != nil {
		v.differ("the log holds records that Postgres has not reached in %s", wait)
	} else if err != nil {
		return err
	}
	for {
		var missing []*enrollment.Change
		err := s.eachOverdue(ctx, status.Now, func(records []event.Record, state postgres.State) error {
			for _, r := range records {
				if _, parked := state.Parked[postgres.KeyOf(r.Change)]; !parked && r.Alters(state.Rows) {
					missing = append(missing, r.Change)
				}
			}
			return nil
		})
		if err != nil || len(missing) == 0 {
			return err
		}
		if sleep(waiting, 200*time.Millisecond) == nil {
			continue
		}
		for _, change := range missing {
			for _, move := range change.Moves {
				v.differ("%q in %q: the ledger has %s since %s, and Postgres does not", change.UserID, move.CourseID, move.Status, change.Time.Format(time.RFC3339))
			}
		}
		return nil
	}
}

func (v *Verdict) contents(ctx context.Context, s Stores, epoch int64) error {
	entries := catalog.Comparison{Pause: func() {}}
	if err := catalog.New(s.Postgres, s.Ledger).Compare(ctx, &entries); err != nil {
		return err
	}
	seats := seatComparison{Stores: s, pause: func() {}}
	err := seats.run(ctx, epoch)
	v.Entries, v.Pairs = entries.Checked, seats.checked
	v.Differences = append(append(v.Differences, entries.Differences...), seats.differences()...)
	return err
}
