package activities

import (
	"context"
	"time"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// EraseJob names a user by id alone, since it goes into a workflow's history.
type EraseJob struct {
	UserID       string           `json:"userId"`
	ReleaseSeats bool             `json:"releaseSeats,omitempty"`
	Actor        enrollment.Actor `json:"actor"`
	// AuditTopics are those of other systems, which a worker is not told of.
	AuditTopics []string `json:"auditTopics,omitempty"`
}

// Erased is the result of an erasure.
type Erased struct {
	UserID string `json:"userId"`
	// SeatsKept counts their seats in the terms that are not over.
	SeatsKept int `json:"seatsKept"`
}

// Eraser has the steps of an erasure.
type Eraser struct{ stores Stores }

// BeginErasure removes the user, and their name and email from their own row.
func (e *Eraser) BeginErasure(ctx context.Context, job EraseJob) error {
	return final(e.stores.editor().EraseUser(ctx, job.Actor, job.UserID, job.ReleaseSeats))
}

// LandEvents gets all that is under way into Postgres, while the names to look for are still known. It does the consumers'
// work for them, which is safe to repeat, so that it needs none of them to be running.
func (e *Eraser) LandEvents(ctx context.Context, job EraseJob) error {
	s := e.stores
	if err := s.drain(ctx); err != nil {
		return err
	}
	relayed, err := s.Postgres.JournalEnd(ctx)
	if err != nil {
		return err
	}
	if err := until(ctx, relayed); err != nil {
		return err
	}
	mode, err := s.Postgres.MailMode(ctx)
	if err != nil {
		return err
	}
	for _, group := range groups(job.AuditTopics, mode != postgres.MailOff) {
		err := s.Kafka.EachUnread(ctx, group.Name, group.topics, func(deliveries []event.Delivery) error {
			_, err := group.attempt(ctx, s.Postgres, deliveries) // Failures are for the group itself to set aside.
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func groups(auditTopics []string, mailing bool) []Group {
	return []Group{AuditGroup(auditTopics), NotificationsGroup(mailing), ReceiptsGroup()}
}

// EraseInCatalog takes each name that the user has had out of the catalog, in both stores.
func (e *Eraser) EraseInCatalog(ctx context.Context, job EraseJob) error {
	s := e.stores
	if err := s.Postgres.NoteFormerNames(ctx, job.UserID); err != nil {
		return err
	}
	redactor, err := s.Postgres.RedactorOf(ctx, job.UserID)
	if err != nil {
		return err
	}
	if err := s.editor().Redact(ctx, job.UserID, redactor); err != nil {
		return err
	}
	// All of it, since an earlier try may have changed rows and died.
	return s.editor().Compare(ctx, &catalog.Comparison{Mend: true, Pause: s.pacer(ctx)})
}

// AuditPlace is how far an erasure has read the audit trail.
type AuditPlace struct {
	After string `json:"after,omitempty"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
	Ended bool   `json:"ended,omitempty"`
}

// EraseInAudit goes on through the trail for some seconds.
func (e *Eraser) EraseInAudit(ctx context.Context, job EraseJob, at AuditPlace) (AuditPlace, error) {
	store := e.stores.Postgres
	redactor, err := store.RedactorOf(ctx, job.UserID)
	if err != nil {
		return at, err
	}
	for began := time.Now(); !at.Ended && time.Since(began) < 10*time.Second; {
		last, entries, err := store.RedactAudit(ctx, job.UserID, redactor, at.After)
		if err != nil {
			return at, err
		}
		at.After, at.Done, at.Ended = last, at.Done+entries, entries == 0
	}
	total, err := store.AuditSize(ctx)
	at.Total = max(int(total), at.Done)
	return at, err
}

// EraseInRest covers the other tables, and then the pending changes, which a rebuild loads from one of those.
func (e *Eraser) EraseInRest(ctx context.Context, job EraseJob) error {
	redactor, err := e.stores.Postgres.RedactorOf(ctx, job.UserID)
	if err != nil {
		return err
	}
	if err := e.stores.Postgres.RedactRest(ctx, job.UserID, redactor); err != nil {
		return err
	}
	return e.stores.Ledger.RedactPending(ctx, redactor)
}

// EndErasure forgets the names that were looked for.
func (e *Eraser) EndErasure(ctx context.Context, job EraseJob) (Erased, error) {
	result := Erased{UserID: job.UserID}
	places, err := e.stores.Ledger.Places(ctx, job.UserID)
	if err != nil {
		return result, err
	}
	for _, place := range places {
		if place.Status == enrollment.Confirmed && !place.History {
			result.SeatsKept++
		}
	}
	return result, e.stores.Postgres.EndErasure(ctx, job.UserID)
}
