package app

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"registrar/activities"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// EventSettings are those of the audit and notifications roles.
type EventSettings struct {
	AuditTopics      []string        `help:"Further topics to audit, without the prefix. They need not exist yet."`
	EventRetryDelays []time.Duration `default:"10s,1m,5m" help:"The waits before each retry of an event that failed."`
	ReceiptDays      uint16          `default:"180" help:"How long a refusal stays among a student's receipts. 0 keeps none."`
}

var topicName = regexp.MustCompile(`^[a-zA-Z0-9._-]{1,200}$`)

func (s *EventSettings) checkEvents() error {
	for _, topic := range s.AuditTopics {
		if !topicName.MatchString(topic) {
			return fmt.Errorf("REGISTRAR_AUDIT_TOPICS: %q is not a topic's name", topic)
		}
		// Auditing dead letters would make more of them, without end.
		if strings.HasSuffix(topic, kafka.DLT("")) || slices.Contains([]string{kafka.LogTopic, kafka.DeadLetterTopic, kafka.EpochTopic, event.ReceiptsTopic}, topic) {
			return fmt.Errorf("REGISTRAR_AUDIT_TOPICS: %s is not a topic of events", topic)
		}
	}
	if len(s.EventRetryDelays) == 0 || slices.Min(s.EventRetryDelays) <= 0 {
		return errors.New("REGISTRAR_EVENT_RETRY_DELAYS must be one or more durations above 0, such as 10s,1m,5m")
	}
	return nil
}

func (p *process) startConsumers(ctx context.Context) {
	s := p.settings
	for role, groups := range map[Role][]activities.Group{
		Audit: {activities.AuditGroup(s.AuditTopics), activities.ReceiptsGroup()}, Notifications: {activities.NotificationsGroup(s.mailMode() != postgres.MailOff)},
	} {
		if !s.has(role) {
			continue
		}
		for _, group := range groups {
			consumer := activities.Consumer{Group: group, Stores: p.Stores, WorkerID: workerID(), RetryDelays: s.EventRetryDelays}
			p.background.Go(func() { p.temporal.RunConsumer(ctx, consumer) })
		}
	}
}
