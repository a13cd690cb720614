package activities

import (
	"context"
	"errors"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// RolloverJob is a term to copy into another, and the admin who asked.
type RolloverJob struct {
	From  string           `json:"from"`
	To    string           `json:"to"`
	Actor enrollment.Actor `json:"actor"`
}

// RolledOver is what a rollover did. Its JSON form is the state in its event.
type RolledOver struct {
	From string `json:"from"`
	To   string `json:"to"`
	catalog.Rollover
}

// Copier copies one term's courses into another.
type Copier struct{ stores Stores }

// PlanRollover says what CopyCourses will do. A repeat of that could not, since it finds the copies there.
func (c *Copier) PlanRollover(ctx context.Context, job RolloverJob) (RolledOver, error) {
	plan, err := c.stores.editor().PlanRollover(ctx, job.From, job.To)
	return RolledOver{job.From, job.To, plan}, final(err)
}

// CopyCourses makes the copies that are missing.
func (c *Copier) CopyCourses(ctx context.Context, job RolloverJob) error {
	err := c.stores.editor().RollOver(ctx, job.Actor, job.From, job.To)
	if refusal, ok := errors.AsType[*enrollment.Refusal](err); ok && refusal.Code == enrollment.AlreadyExists {
		return err // The next try leaves that one out.
	}
	return final(err)
}

// RecordRollover writes the event of one run.
func (c *Copier) RecordRollover(ctx context.Context, job RolloverJob, runID string, result RolledOver) error {
	return c.stores.Postgres.Transact(ctx, func(tx postgres.Tx) error {
		return tx.Journal(ctx, onceFor(runID, event.New(event.TermRolledOver, job.Actor, job.To, nil, result)))
	})
}
