package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"

	"registrar/hotpath/admission"
	"registrar/internal/enrollment"
	"registrar/internal/movein"
	"registrar/internal/postgres"
)

const (
	// moveInRound is short, since progress is shown between rounds.
	moveInRound = 2 * time.Second
	// moveInBacklog is the most changes that an import lets wait for Postgres. A student's own would wait behind them.
	moveInBacklog = 2000
	// moveInLifetime is how long an import's result is kept, and the rows of one that was terminated.
	moveInLifetime = 30 * 24 * time.Hour
)

// Mover moves in the enrollments that an import has staged in Postgres.
type Mover struct {
	stores   Stores
	admitter *admission.Admitter
}

// MoveIn says who imports, and which rules they may break.
type MoveIn struct {
	Actor   enrollment.Actor    `json:"actor"`
	Waivers []enrollment.Waiver `json:"waivers"`
}

// MovedIn is how far an import has come.
type MovedIn struct {
	Counts postgres.MoveInCounts `json:"counts"`
	// More means that a wave may be left.
	More bool `json:"more,omitempty"`
}

var errRowsGone = temporal.NewNonRetryableApplicationError("The import's rows are no longer in Postgres; send the file again", string(enrollment.NotFound), nil)

func importReason(workflowID string) string { return "Import " + workflowID }

// AdmitRows admits the calling workflow's next waves, for one round.
func (m *Mover) AdmitRows(ctx context.Context, job MoveIn) (MovedIn, error) {
	working, stop := round(ctx)
	defer stop()
	working, stopSooner := context.WithTimeout(working, moveInRound)
	defer stopSooner()
	// A wave that was begun is counted, even if the workflow is cancelled meanwhile.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), roundTime)
	defer cancel()

	store, id := m.stores.Postgres, workflowID(ctx)
	for number := 0; m.awaitRoom(working); {
		next, stored, err := store.NextWave(ctx, id, number)
		if err != nil {
			return MovedIn{}, err
		}
		if number = next; number == 0 {
			moved, err := m.count(ctx, false)
			if err == nil && moved.Counts.Pending > 0 { // The API took the start for failed.
				err = errRowsGone
			}
			return moved, err
		}
		items, err := movein.DecodeWave(stored)
		if err != nil {
			return MovedIn{}, err
		}
		w := wave{Mover: m, job: job, workflowID: id}
		if err := w.admit(ctx, items); err != nil {
			return MovedIn{}, err
		}
		if err := store.EndWave(ctx, id, number, w.outcomes); err != nil {
			return MovedIn{}, err
		}
	}
	return m.count(ctx, true)
}

// awaitRoom waits while Postgres is behind, whether with the import or with a rush. It is false once ctx has ended.
func (m *Mover) awaitRoom(ctx context.Context) bool {
	for ctx.Err() == nil && m.stores.pendingOver(ctx, moveInBacklog) {
		_ = sleep(ctx, 20*time.Millisecond)
	}
	return ctx.Err() == nil
}

func (m *Mover) count(ctx context.Context, more bool) (MovedIn, error) {
	counts, err := m.stores.Postgres.CountMoveIn(ctx, workflowID(ctx))
	if errors.Is(err, postgres.ErrNoMoveIn) {
		err = errRowsGone
	}
	return MovedIn{counts, more}, err
}

// EndMoveIn waits until Postgres has what was admitted, deletes the rows that are left, and writes the import's event.
func (m *Mover) EndMoveIn(ctx context.Context, actor enrollment.Actor) (MovedIn, error) {
	if err := m.stores.drain(ctx); err != nil {
		return MovedIn{}, err
	}
	if err := m.stores.Postgres.EndMoveIn(ctx, workflowID(ctx), actor, importReason(workflowID(ctx))); err != nil {
		return MovedIn{}, err
	}
	return m.count(ctx, false)
}
