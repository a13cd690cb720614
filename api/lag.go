package api

import (
	"cmp"
	"context"

	"registrar/internal/audit"
	"registrar/internal/notify"
)

// EventLag is how far events are behind the changes that caused them.
type EventLag struct {
	Journal       int64 `json:"journal" doc:"Rows of the journal that are not yet relayed. A row holds a batch of events."`
	Audit         int64 `json:"audit" doc:"Records on its topics that the audit trail has not reached."`
	Notifications int64 `json:"notifications" doc:"The same for notifications."`
}

// EventLag reads the journal before the groups, so that all zeros means that no earlier event is on its way.
func (s *Server) EventLag(ctx context.Context) (lag EventLag, err error) {
	if lag.Journal, err = s.Postgres.JournalBacklog(ctx); err != nil {
		return lag, err
	}
	var notifyErr error
	lag.Audit, err = s.Kafka.GroupLag(ctx, audit.Group, audit.Topics(s.AuditTopics))
	lag.Notifications, notifyErr = s.Kafka.GroupLag(ctx, notify.Group, notify.Topics())
	return lag, cmp.Or(err, notifyErr)
}
