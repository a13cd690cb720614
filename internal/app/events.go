package app

import "time"

// EventSettings are those of the audit and notifications roles.
type EventSettings struct {
	AuditTopics      []string        `help:"Further topics to audit, without the prefix. They need not exist yet."`
	EventRetryDelays []time.Duration `default:"10s,1m,5m" help:"The waits before each retry of an event that failed."`
}
