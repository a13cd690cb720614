package workflows

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// These name activities, and are never called.
var (
	eraser  *activities.Eraser
	trimmer *activities.Trimmer
)

// EraseUser takes a user's name and email out of Postgres and the ledger, and keeps their id and what it counts for.
// The names that it looks for stay in Postgres until its last step, so a second run goes on from the first.
func EraseUser(ctx workflow.Context, job activities.EraseJob) (result activities.Erased, err error) {
	s, err := newSteps(ctx)
	if err != nil {
		return result, err
	}
	for _, step := range []struct {
		name          string
		activity, arg any
	}{
		{"Remove the user, with their name and email", eraser.BeginErasure, job},
		{"End their waits, and drop their courses if asked to", releaser.ReleaseSeats, job.UserID},
		{"Let the events that are under way land", eraser.LandEvents, job},
		{"Erase them from courses, holds and permits", eraser.EraseInCatalog, job},
		// A refusal or a notice may have quoted one of those meanwhile.
		{"Let the latest events land", eraser.LandEvents, job},
	} {
		if err := s.run(step.name, nil, step.activity, step.arg); err != nil {
			return result, err
		}
	}
	var at activities.AuditPlace
	for !at.Ended {
		if err := s.runAt(Progress{"Erase them from the audit trail", at.Done, at.Total}, &at, eraser.EraseInAudit, job, at); err != nil {
			return result, err
		}
	}
	if err := s.run("Erase them from notifications, mail, receipts, the journal and dead letters", nil, eraser.EraseInRest, job); err != nil {
		return result, err
	}
	if err := s.run("Forget what was looked for", &result, eraser.EndErasure, job); err != nil {
		return result, err
	}
	return result, s.done(at.Total)
}

// Retained is the result of ApplyRetention.
type Retained struct {
	Notifications activities.Trimmed `json:"notifications"`
	Audit         activities.Trimmed `json:"audit"`
	Kafka         activities.Trimmed `json:"kafka"`
}

// ApplyRetention deletes what the worker's settings no longer keep. One store's failure holds up no other.
func ApplyRetention(ctx workflow.Context) (result Retained, err error) {
	trim := func(summary string, activity any, trimmed *activities.Trimmed) error {
		return workflow.ExecuteActivity(once(ctx, summary, stepTimeout), activity).Get(ctx, trimmed)
	}
	err = errors.Join(
		trim("Delete old notifications", trimmer.TrimNotifications, &result.Notifications),
		trim("Delete old audit entries", trimmer.TrimAudit, &result.Audit),
		trim("Delete old records in Kafka", trimmer.TrimTopics, &result.Kafka),
	)
	return result, err
}
