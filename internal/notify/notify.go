package notify

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"registrar/internal/enrollment"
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
	return eventType != nil && !event.MayLeadCheckout(record)
}

// lookUpTimeout bounds each read. The whole has no bound, since an import may change the times of a whole term.
const lookUpTimeout = 20 * time.Second

// Process stores the notifications that events call for, and if mailing queues their mail. Repeating it adds nothing.
func Process(ctx context.Context, store *postgres.Store, events []event.Received, mailing bool) error {
	var matched []*rule
	var subjects []*subject
	var courseIDs []string
	for i := range events {
		if r, s := match(&events[i]); r != nil {
			matched, subjects = append(matched, r), append(subjects, s)
			courseIDs = append(append(courseIDs, s.courseIDs()...), s.replaced()...)
		}
	}
	if len(matched) == 0 {
		return nil
	}
	known, err := readCatalog(ctx, store, courseIDs)
	if err != nil {
		return err
	}
	notices := make([]postgres.Notice, len(matched))
	for i, r := range matched {
		s := subjects[i]
		if s.catalog = known; known.terms[s.termID()].IsHistory(time.Now()) && !s.endsWait() {
			notices[i] = postgres.Notice{EventID: s.ID} // Noted all the same, so that nobody is told once the term is unarchived.
			continue
		}
		if r.checksClashes {
			if s.clashes, err = readClashes(ctx, store, s); err != nil {
				return err
			}
		}
		if notices[i] = r.notice(s); mailing {
			notices[i].Mail = r.heading(s)
		}
	}
	return store.Notify(ctx, notices)
}

// catalog is the terms, and the courses that a batch names, as they are now.
type catalog struct {
	courses map[string]postgres.Course
	terms   map[string]enrollment.Term
}

func readCatalog(ctx context.Context, store *postgres.Store, courseIDs []string) (*catalog, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	courses, err := store.CoursesByID(ctx, courseIDs)
	if err != nil {
		return nil, err
	}
	c := &catalog{courses: make(map[string]postgres.Course, len(courses))}
	for _, course := range courses {
		c.courses[course.ID] = course
	}
	c.terms, err = store.TermsByID(ctx)
	return c, err
}

// readClashes goes by the times in the event, which are those that its notice gives.
func readClashes(ctx context.Context, store *postgres.Store, s *subject) ([]postgres.Clash, error) {
	course := s.catalog.courses[s.state.CourseID]
	if course.Meetings = s.state.Meetings; len(course.Meetings) == 0 || course.Enrolled+course.Waitlisted == 0 {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	return store.ClashesWith(ctx, course.Course)
}

func match(e *event.Received) (*rule, *subject) {
	// Other systems share the audit topic, and may well have dead letters of their own.
	if e.Topic == event.AuditTopic && e.Producer != event.Producer {
		return nil, nil
	}
	for i := range rules {
		r, s := &rules[i], &subject{Received: e}
		if r.topic == e.Topic && r.kind.Action == e.Action && json.Unmarshal([]byte(s.latest()), &s.state) == nil && r.condition(s) {
			return r, s
		}
	}
	if s := (&subject{Received: e}); e.Topic == checkoutRule.topic && json.Unmarshal([]byte(e.After), &s.state) == nil && s.state.Checkout != nil {
		return &checkoutRule, s
	}
	return nil, nil
}
