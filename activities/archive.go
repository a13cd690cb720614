package activities

import (
	"context"
	"errors"

	"registrar/hotpath/admission"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

// TermJob is a term to archive or unarchive, and the admin who asked.
type TermJob struct {
	TermID string           `json:"termId"`
	Actor  enrollment.Actor `json:"actor"`
}

// TermSummary is a term as Postgres has it.
type TermSummary struct {
	State       enrollment.TermState `json:"state"`
	Courses     int                  `json:"courses"`
	Enrollments int                  `json:"enrollments"`
}

// Archiver takes terms out of the ledger, and puts them back.
type Archiver struct {
	stores   Stores
	admitter *admission.Admitter
}

func (s Stores) editor() *catalog.Catalog { return catalog.New(s.Postgres, s.Ledger) }

// ReadTerm says where a term stands.
func (a *Archiver) ReadTerm(ctx context.Context, job TermJob) (TermSummary, error) {
	term, err := a.stores.Postgres.Term(ctx, job.TermID)
	if err != nil {
		return TermSummary{}, final(err)
	}
	courses, enrollments, err := a.stores.Postgres.SizeOfTerm(ctx, job.TermID)
	return TermSummary{term.State, courses, enrollments}, err
}

// BeginArchive has the term refuse every later change.
func (a *Archiver) BeginArchive(ctx context.Context, job TermJob) error {
	return final(a.stores.editor().BeginArchive(ctx, job.Actor, job.TermID))
}

// CancelArchive undoes BeginArchive.
func (a *Archiver) CancelArchive(ctx context.Context, job TermJob) error {
	return final(a.stores.editor().CancelArchive(ctx, job.Actor, job.TermID))
}

// AwaitTerm waits until Postgres has every change of the term, and counts the places on its waitlists. It refuses if
// a change has become a dead letter.
func (a *Archiver) AwaitTerm(ctx context.Context, job TermJob) (int, error) {
	err := until(ctx, func() (bool, error) {
		pending, _, err := a.stores.Ledger.PendingIn(ctx, job.TermID)
		if err != nil || pending == 0 {
			return true, err
		}
		return false, a.stores.editor().CheckDeadLetters(ctx, job.TermID)
	})
	if err != nil {
		return 0, final(err)
	}
	return a.stores.Postgres.CountWaiting(ctx, job.TermID)
}

// EndWaitlists ends some of the term's offers and places on waitlists, and counts those that are left.
func (a *Archiver) EndWaitlists(ctx context.Context, job TermJob, most int) (int, error) {
	// An earlier try may have left drops on their way.
	if _, err := a.AwaitTerm(ctx, job); err != nil {
		return 0, err
	}
	archivist := staff{a.admitter, job.Actor.ID, "Term " + job.TermID + " was archived, which ends its waitlists.", []enrollment.Waiver{enrollment.WaiveArchive}}
	for _, status := range []enrollment.Status{enrollment.Waitlisted, enrollment.Offered} {
		waiting, err := a.stores.Postgres.WaitingInTerm(ctx, job.TermID, status, most)
		if err != nil {
			return 0, err
		}
		if err := archivist.drop(ctx, waiting, status); err != nil {
			return 0, err
		}
	}
	return a.AwaitTerm(ctx, job)
}

// FinishArchive makes the term's rows history, unless some are still pending or waiting.
func (a *Archiver) FinishArchive(ctx context.Context, job TermJob) (finished bool, err error) {
	if err = a.stores.editor().FinishArchive(ctx, job.Actor, job.TermID); errors.Is(err, catalog.ErrNotStill) {
		return false, nil
	}
	return err == nil, final(err)
}

// EvictTerm takes the archived term out of the ledger.
func (a *Archiver) EvictTerm(ctx context.Context, job TermJob) error {
	return final(a.stores.editor().Evict(ctx, job.TermID))
}

// BeginRestore makes the term's rows live again.
func (a *Archiver) BeginRestore(ctx context.Context, job TermJob) error {
	return final(a.stores.editor().BeginRestore(ctx, job.Actor, job.TermID))
}

// CancelRestore undoes BeginRestore.
func (a *Archiver) CancelRestore(ctx context.Context, job TermJob) error {
	return final(a.stores.editor().CancelRestore(ctx, job.Actor, job.TermID))
}

// FinishRestore puts the term back into the ledger, and lets it take changes.
func (a *Archiver) FinishRestore(ctx context.Context, job TermJob) error {
	return final(a.stores.editor().FinishRestore(ctx, job.Actor, job.TermID))
}
