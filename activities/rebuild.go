package activities

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// Rebuilder has the steps of a rebuild.
type Rebuilder struct {
	stores Stores
	lease  *admission.Lease
}

// CheckLedger says why the ledger needs a rebuild, or returns "" if it needs none.
func (r *Rebuilder) CheckLedger(ctx context.Context) (string, error) {
	status, err := r.stores.Ledger.Status(ctx)
	if err != nil {
		return "", err
	}
	if !status.Open() {
		return status.Closed, nil
	}
	epochs, err := r.stores.Postgres.Epochs(ctx)
	if err != nil {
		return "", err
	}
	if status.Epoch != epochs.Newest {
		return fmt.Sprintf("the ledger is in epoch %d, and Postgres in %d", status.Epoch, epochs.Newest), nil
	}
	if announced, held := r.lease.Epoch(); held && announced != epochs.Newest {
		return fmt.Sprintf("Kafka is in epoch %d, and Postgres in %d", announced, epochs.Newest), nil
	}
	return "", nil
}

// Attempt is one try at a rebuild.
type Attempt struct {
	Nonce string `json:"nonce"`
	Epoch int64  `json:"epoch"`
}

// CloseLedger closes the ledger, takes a fresh epoch, and announces it.
func (r *Rebuilder) CloseLedger(ctx context.Context) (Attempt, error) {
	// This also keeps an outage of Kafka from using up epochs.
	var announced int64
	err := until(ctx, func() (held bool, _ error) {
		announced, held = r.lease.Epoch()
		return held, nil
	})
	if err != nil {
		return Attempt{}, fmt.Errorf("waiting for Kafka: %w", err)
	}
	cause, err := r.CheckLedger(ctx)
	if err != nil {
		return Attempt{}, err
	}
	nonce, err := r.stores.Ledger.Close(ctx)
	if err != nil {
		return Attempt{}, err
	}
	epoch, err := r.stores.Postgres.TakeEpoch(ctx, announced)
	if err != nil {
		return Attempt{}, err
	}
	if epoch == 1 {
		cause = "the first start"
	}
	if err := r.stores.Postgres.StartRebuild(ctx, epoch, cmp.Or(cause, "it was asked for")); err != nil {
		return Attempt{}, err
	}
	return Attempt{nonce, epoch}, r.stores.Kafka.AnnounceEpoch(ctx, epoch)
}

// FenceOldEpochs waits until no older epoch can get a 202, then until Postgres has every change that got
// one, and then shuts those epochs out. Meanwhile it empties the ledger and loads the keys that the journal has so far,
// which no later change can make untrue.
func (r *Rebuilder) FenceOldEpochs(ctx context.Context, attempt Attempt) error {
	group, waiting := errgroup.WithContext(ctx)
	group.Go(func() error { return r.prepare(waiting, r.stores.Ledger.Loader(attempt.Nonce)) })
	group.Go(func() error {
		// The margin is for machines whose clocks run at slightly different rates.
		if err := sleep(waiting, admission.LeaseTime+50*time.Millisecond); err != nil {
			return err
		}
		if err := r.stores.drain(waiting); err != nil {
			return err
		}
		return r.stores.Postgres.RaiseFence(waiting, attempt.Epoch)
	})
	if err := group.Wait(); err != nil {
		return err
	}
	// Before the ledger opens, and gives away the seat of a change that the fence discards.
	if err := r.stores.publishRulings(ctx); err != nil {
		return err
	}
	return r.stores.closeAgain(ctx)
}

func (r *Rebuilder) prepare(ctx context.Context, loader ledger.Loader) error {
	if err := loader.Wipe(ctx); err != nil {
		return err
	}
	end, err := r.stores.Postgres.SettledJournalRow(ctx)
	if err != nil {
		return err
	}
	if err := r.loadKeys(ctx, loader, 0); err != nil {
		return err
	}
	return loader.MarkPrepared(ctx, end)
}

func (r *Rebuilder) loadKeys(ctx context.Context, loader ledger.Loader, afterRow int64) error {
	return r.stores.Postgres.EachJournaledChange(ctx, afterRow, time.Now().Add(-ledger.KeyLifetime), func(changes []*enrollment.Change) error {
		return loader.Keys(ctx, changes)
	})
}

// Loaded counts what a rebuild put in the ledger.
type Loaded struct {
	Epoch   int64 `json:"epoch"`
	Catalog int   `json:"catalog"`
	Pairs   int   `json:"pairs"`
	Parked  int   `json:"parked"`
	Keys    int   `json:"keys"`
}

// LoadLedger loads the ledger from Postgres, and opens it.
func (r *Rebuilder) LoadLedger(ctx context.Context, attempt Attempt) (Loaded, error) {
	loader, loaded := r.stores.Ledger.Loader(attempt.Nonce), Loaded{Epoch: attempt.Epoch}
	keysUpTo, prepared, err := loader.Prepared(ctx)
	// Before the snapshots: an edit that commits later puts its own entry, which must stay.
	if err == nil && !prepared {
		err = loader.Wipe(ctx)
	}
	if err != nil {
		return loaded, err
	}
	// Side by side, these keep Postgres, this process and Redis all at work. Only the pairs and their courses have to agree.
	var people int
	group, loading := errgroup.WithContext(ctx)
	group.Go(func() error {
		return r.stores.Postgres.Snapshot(loading, func(snapshot postgres.Reader) (err error) {
			if loaded.Catalog, err = catalog.LoadCourses(loading, snapshot, loader); err != nil {
				return err
			}
			return loaded.pairs(loading, snapshot, loader)
		})
	})
	group.Go(func() error {
		return r.stores.Postgres.Snapshot(loading, func(snapshot postgres.Reader) (err error) {
			people, err = catalog.LoadPeople(loading, snapshot, loader)
			return err
		})
	})
	group.Go(func() (err error) {
		if err = r.loadKeys(loading, loader, keysUpTo); err == nil {
			loaded.Keys, err = loader.CountKeys(loading)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return loaded, err
	}
	loaded.Catalog += people
	if err := loader.Open(ctx, attempt.Epoch); err != nil {
		return loaded, err
	}
	// The ledger is open, so a failure here is no reason to start over.
	if err := r.stores.Postgres.FinishRebuild(ctx, attempt.Epoch); err != nil {
		slog.WarnContext(ctx, "the end of a rebuild was not recorded", "error", err)
	}
	slog.InfoContext(ctx, "rebuilt the ledger", "epoch", loaded.Epoch, "pairs", loaded.Pairs)
	return loaded, nil
}

func (l *Loaded) pairs(ctx context.Context, snapshot postgres.Reader, loader ledger.Loader) error {
	parked, err := snapshot.ParkedChanges(ctx)
	if err != nil {
		return err
	}
	state, err := snapshot.State(ctx, postgres.PairsOf(parked))
	if err != nil {
		return err
	}
	l.Parked = len(parked)
	if err := loader.Parked(ctx, parked, state.Rows); err != nil {
		return err
	}
	return snapshot.EachLiveRow(ctx, func(rows []enrollment.PairRow) error {
		l.Pairs += len(rows)
		return loader.Rows(ctx, slices.DeleteFunc(rows, func(row enrollment.PairRow) bool {
			_, loaded := state.Rows[row.Pair]
			return loaded
		}))
	})
}
