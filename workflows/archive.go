package workflows

import (
	"cmp"

	"go.temporal.io/sdk/workflow"

	"registrar/activities"
	"registrar/internal/enrollment"
)

// Archival is the result of ArchiveTerm and UnarchiveTerm.
type Archival struct {
	TermID      string `json:"termId"`
	Archived    bool   `json:"archived"`
	Courses     int    `json:"courses"`
	Enrollments int    `json:"enrollments"`
	// WaitsEnded counts the places on waitlists that this run ended.
	WaitsEnded int `json:"waitsEnded"`
}

// ArchiveTerm makes a term history, and takes it out of the ledger. It starts from whatever state the term is in.
func ArchiveTerm(ctx workflow.Context, job activities.TermJob) (Archival, error) {
	return changeTerm(ctx, job, func(s *steps, state enrollment.TermState, result *Archival) (err error) {
		switch state {
		case enrollment.Live, enrollment.Archiving:
			err = archive(s, job, result)
		case enrollment.Restoring:
			err = s.run("Undo the unfinished unarchiving", nil, archiver.CancelRestore, job)
		case enrollment.Archived:
		}
		if err != nil {
			return err
		}
		return s.run("Take the term out of the ledger", nil, archiver.EvictTerm, job)
	})
}

func archive(s *steps, job activities.TermJob, result *Archival) error {
	if err := s.run("Refuse every later change", nil, archiver.BeginArchive, job); err != nil {
		return err
	}
	for round := 1; ; round++ {
		var waiting int
		err := s.run("Let pending changes land", &waiting, archiver.AwaitTerm, job)
		if err == nil {
			result.WaitsEnded += waiting
			err = s.countDown("End the waitlists", waiting, 1000, archiver.EndWaitlists, job)
		}
		if Refusal(err) != "" {
			return cmp.Or(s.run("Give up, and let the term take changes again", nil, archiver.CancelArchive, job), err)
		}
		if err != nil {
			return err
		}
		var finished bool
		if err := s.run("Make the rows history", &finished, archiver.FinishArchive, job); err != nil || finished {
			return err
		}
		if err := backOff(s.ctx, min(round, 3)); err != nil {
			return err
		}
	}
}

// UnarchiveTerm undoes ArchiveTerm, or as much of it as was done. The waitlists stay ended.
func UnarchiveTerm(ctx workflow.Context, job activities.TermJob) (Archival, error) {
	return changeTerm(ctx, job, func(s *steps, state enrollment.TermState, _ *Archival) error {
		switch state {
		case enrollment.Live, enrollment.Archiving:
			// Even if it is live: a run that was terminated may not have told the ledger.
			return s.run("Let the term take changes again", nil, archiver.CancelArchive, job)
		case enrollment.Archived:
			if err := s.run("Make the rows live", nil, archiver.BeginRestore, job); err != nil {
				return err
			}
		case enrollment.Restoring:
		}
		return s.run("Put the term back into the ledger, and let it take changes", nil, archiver.FinishRestore, job)
	})
}

func changeTerm(ctx workflow.Context, job activities.TermJob, change func(*steps, enrollment.TermState, *Archival) error) (result Archival, err error) {
	s, err := newSteps(ctx)
	if err != nil {
		return result, err
	}
	var term activities.TermSummary
	if err := s.run("See where the term stands", &term, archiver.ReadTerm, job); err != nil {
		return result, err
	}
	if err := change(s, term.State, &result); err != nil {
		return result, err
	}
	if err := s.run("Count its courses and enrollments", &term, archiver.ReadTerm, job); err != nil {
		return result, err
	}
	return Archival{job.TermID, term.State == enrollment.Archived, term.Courses, term.Enrollments, result.WaitsEnded}, s.done(term.Courses)
}
