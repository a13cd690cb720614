package postgres

import (
	"cmp"
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// AppendAudit adds to the audit trail the events that it lacks.
func (s *Store) AppendAudit(ctx context.Context, events []event.Received) error {
	events, err := s.retained(ctx, events)
	if err == nil {
		events, err = s.redactEvents(ctx, events)
	}
	if err != nil {
		return err
	}
	column := func(field func(*event.Received) string) []string {
		values := make([]string, len(events))
		for i := range events {
			values[i] = field(&events[i])
		}
		return values
	}
	return s.q.AppendAudit(ctx, db.AppendAuditParams{
		Times:       convert(events, func(e event.Received) time.Time { return e.OccurredAt }),
		Superseded:  convert(events, func(e event.Received) bool { return e.Superseded }),
		EventIds:    column(func(e *event.Received) string { return e.ID }),
		Actions:     column(func(e *event.Received) string { return e.Action }),
		EntityTypes: column(func(e *event.Received) string { return e.EntityType }),
		EntityIds:   column(func(e *event.Received) string { return e.EntityID }),
		ActorIds:    column(func(e *event.Received) string { return e.ActorID }),
		ActorRoles:  column(func(e *event.Received) string { return e.ActorRole }),
		ActorNames:  column(func(e *event.Received) string { return e.ActorName }),
		Reasons:     column(func(e *event.Received) string { return e.Reason }),
		Producers:   column(func(e *event.Received) string { return e.Producer }),
		Befores:     column(func(e *event.Received) string { return e.Before }),
		Afters:      column(func(e *event.Received) string { return e.After }),
		TermIds:     column(func(e *event.Received) string { return e.TermID }),
	})
}

func audited(row db.AuditLog) event.Received {
	return event.Received{
		ID: row.EventID, OccurredAt: row.OccurredAt.UTC(), Producer: row.Producer, Action: row.Action,
		EntityType: row.EntityType, EntityID: row.EntityID, ActorID: row.ActorID, ActorRole: row.ActorRole, ActorName: row.ActorName,
		Before: row.BeforeState, After: row.AfterState, Reason: row.Reason, Superseded: row.Superseded, TermID: row.TermID,
	}
}

// AuditFilter narrows the audit trail. A zero field lets everything through.
type AuditFilter struct {
	EntityID   string
	EntityType string
	Action     string
	ActorID    string
	// UserID and CourseID take in whatever is about them: their own entries, enrollments and dead letters.
	UserID   string
	CourseID string
	TermID   string
	// From is included, and To is not.
	From time.Time
	To   time.Time
}

var endOfTime = time.Date(10_000, 1, 1, 0, 0, 0, 0, time.UTC)

// auditParams finds a student's or a course's enrollments by their rows, which are never deleted. That spares the
// trail two indexes that every add would have to write.
func (s *Store) auditParams(ctx context.Context, f AuditFilter, page Page) (db.FindAuditParams, error) {
	arg := db.FindAuditParams{
		EntityID: f.EntityID, EntityType: f.EntityType, Action: f.Action, ActorID: f.ActorID, TermID: f.TermID,
		UserID: f.UserID, UserField: `"userId":` + string(event.Encode(f.UserID)),
		CourseID: f.CourseID, CourseField: `"courseId":` + string(event.Encode(f.CourseID)),
		Since: f.From, Until: cmp.Or(f.To, endOfTime), Skip: page.skip(), Most: page.most(),
	}
	if f.UserID == "" && f.CourseID == "" {
		return arg, nil
	}
	rows, err := s.q.PairsOfUserOrCourse(ctx, f.UserID, f.CourseID)
	for _, row := range rows {
		id := event.EnrollmentID(enrollment.Pair{CourseID: row.CourseID, UserID: row.UserID})
		if row.UserID == f.UserID {
			arg.UserPairs = append(arg.UserPairs, id)
		}
		if row.CourseID == f.CourseID {
			arg.CoursePairs = append(arg.CoursePairs, id)
		}
	}
	return arg, err
}

// searchAudit plans each query for its own values, since the filters that are set decide the index.
func (s *Store) searchAudit(ctx context.Context, search func(*db.Queries) error) error {
	const settings = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off"
	return s.transact(ctx, begin(10*time.Second, settings), func(tx Tx) error { return search(tx.q) })
}

// FindAudit returns a page of the audit trail, newest first, and how many entries there are in all.
func (s *Store) FindAudit(ctx context.Context, f AuditFilter, page Page) (entries []event.Received, total int64, err error) {
	arg, err := s.auditParams(ctx, f, page)
	if err != nil {
		return nil, 0, err
	}
	err = s.searchAudit(ctx, func(q *db.Queries) error {
		if total, err = countAudit(ctx, q, arg); err != nil || total <= arg.Skip {
			return err
		}
		arg.Most = min(arg.Most, total-arg.Skip) // So that the scan ends at the last match.
		rows, err := q.FindAudit(ctx, arg)
		entries = convert(rows, audited)
		return err
	})
	return entries, total, err
}

// countAudit takes whole minutes from their totals, and counts rows only at the two edges.
func countAudit(ctx context.Context, q *db.Queries, arg db.FindAuditParams) (int64, error) {
	rows := func(since, until time.Time) (int64, error) {
		return q.CountAudit(ctx, db.CountAuditParams{
			EntityID: arg.EntityID, EntityType: arg.EntityType, Action: arg.Action, ActorID: arg.ActorID, Since: since, Until: until,
			UserID: arg.UserID, UserPairs: arg.UserPairs, UserField: arg.UserField,
			CourseID: arg.CourseID, CoursePairs: arg.CoursePairs, CourseField: arg.CourseField, TermID: arg.TermID,
		})
	}
	first, last := arg.Since.Add(time.Minute-1).Truncate(time.Minute), arg.Until.Truncate(time.Minute)
	if cmp.Or(arg.EntityID, arg.ActorID, arg.UserID, arg.CourseID) != "" || !first.Before(last) {
		return rows(arg.Since, arg.Until)
	}
	whole, err := q.CountAuditMinutes(ctx, db.CountAuditMinutesParams{EntityType: arg.EntityType, Action: arg.Action, TermID: arg.TermID, Since: first, Until: last})
	before, errBefore := rows(arg.Since, first)
	after, errAfter := rows(last, arg.Until)
	return before + whole + after, cmp.Or(err, errBefore, errAfter)
}

// EachAudited passes the entries that match to visit, newest first. It holds no connection while visit runs.
func (s *Store) EachAudited(ctx context.Context, f AuditFilter, visit func([]event.Received) error) error {
	arg, err := s.auditParams(ctx, f, Page{Size: pageSize})
	if err != nil {
		return err
	}
	return scan(func(last event.Received) (entries []event.Received, err error) {
		if last.ID != "" {
			arg.Until, arg.UntilID = last.OccurredAt, last.ID
		}
		err = s.searchAudit(ctx, func(q *db.Queries) error {
			rows, err := q.FindAudit(ctx, arg)
			entries = convert(rows, audited)
			return err
		})
		return entries, err
	}, visit)
}
