package app

import (
	"time"

	"registrar/activities"
)

// RetentionSettings are those of the worker role, which deletes what is past its time.
type RetentionSettings struct {
	KafkaRetentionDays        uint16 `group:"Retention" help:"How long Kafka keeps a record that has been read. 0 keeps it for good."`
	AuditRetentionDays        uint16 `group:"Retention" help:"How long an audit entry is kept. 0 keeps it for good."`
	NotificationRetentionDays uint16 `group:"Retention" help:"How long a notification and its mail are kept. 0 keeps them for good."`
}

func (s RetentionSettings) retention() activities.Retention {
	days := func(n uint16) time.Duration { return time.Duration(n) * 24 * time.Hour }
	return activities.Retention{Kafka: days(s.KafkaRetentionDays), Audit: days(s.AuditRetentionDays), Notifications: days(s.NotificationRetentionDays)}
}
