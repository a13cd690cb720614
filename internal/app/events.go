package app

// EventSettings are those of the audit and notifications roles.
type EventSettings struct{}
