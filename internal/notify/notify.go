package notify

import (
	"context"
	"encoding/json"
	"slices"

	"registrar/internal/event"
	"registrar/internal/postgres"
)

// Group is the consumer group, without the prefix.
const Group = "registrar-notifications"

// Topics lists the topics that the rules name.
func Topics() []string {
	var topics []string
	for _, r := range rules {
		if !slices.Contains(topics, r.topic) {
			topics = append(topics, r.topic)
		}
	}
	return topics
}

// Ignores reports, without decoding it, that no rule is for a record. It says no when in doubt.
func Ignores(record []byte) bool {
	eventType := event.PeekType(record)
	for i := range rules {
		if rules[i].kind.Type == string(eventType) {
			return false
		}
	}
	return eventType != nil
}

// Process stores the notifications that events call for. Repeating it adds nothing.
func Process(ctx context.Context, store *postgres.Store, events []event.Received) error {
	var matched []*rule
	var subjects []*subject
	var courseIDs []string
	for i := range events {
		if r, s := match(&events[i]); r != nil {
			matched, subjects = append(matched, r), append(subjects, s)
			courseIDs = append(courseIDs, s.state.CourseID, s.state.Replaces)
		}
	}
	if len(matched) == 0 {
		return nil
	}
	names, err := store.CourseNames(ctx, courseIDs)
	if err != nil {
		return err
	}
	notices := make([]postgres.Notice, len(matched))
	for i, r := range matched {
		notices[i] = r.notice(subjects[i], names)
	}
	return store.Notify(ctx, notices)
}

func match(e *event.Received) (*rule, *subject) {
	// Other systems share the audit topic, and may well have dead letters of their own.
	if e.Topic == event.AuditTopic && e.Producer != event.Producer {
		return nil, nil
	}
	for i := range rules {
		r, s := &rules[i], &subject{Received: e}
		if r.topic == e.Topic && r.kind.Action == e.Action && json.Unmarshal([]byte(e.After), &s.state) == nil && r.condition(s) {
			return r, s
		}
	}
	return nil, nil
}
