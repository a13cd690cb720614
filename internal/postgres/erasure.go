package postgres

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// BeginErasure marks a user as erased, and notes the names to look for. It must come before their row loses its own.
func (tx Tx) BeginErasure(ctx context.Context, actorID, userID string, releaseSeats bool) error {
	if err := tx.q.BeginErasure(ctx, userID); err != nil {
		return err
	}
	return tx.q.MarkErased(ctx, releaseSeats, actorID, userID)
}

// EndErasure forgets the names.
func (s *Store) EndErasure(ctx context.Context, userID string) error {
	return s.q.EndErasure(ctx, userID)
}

// ErasedAmong returns those of some users who are erased.
func (r Reader) ErasedAmong(ctx context.Context, ids []string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return r.q.ErasedAmong(ctx, ids)
}

// OtherAdminExists reports whether any admin but one is active.
func (r Reader) OtherAdminExists(ctx context.Context, userID string) (bool, error) {
	return r.q.OtherAdminExists(ctx, userID)
}

// RedactorOf is for one erased user. It knows their names until the erasure has ended.
func (r Reader) RedactorOf(ctx context.Context, userID string) (*event.Redactor, error) {
	row, err := r.q.Erasure(ctx, userID)
	if errors.Is(err, pgx.ErrNoRows) {
		err = nil
	}
	return event.NewRedactor(userID).Seeking(row.Names, row.Teaches), err
}

// NoteFormerNames adds to an erasure every name and email that an event gives for its user.
func (s *Store) NoteFormerNames(ctx context.Context, userID string) error {
	// The journal has those of the events that were under way, which the trail took without them.
	const query = `
		SELECT convert_to(state, 'UTF8') FROM audit_log, unnest(ARRAY[before_state, after_state]) state
		WHERE ((entity_type = 'User' AND entity_id = $1) OR entity_type = 'Course') AND producer = $3 AND strpos(state, $2) > 0
		UNION ALL SELECT body FROM journal WHERE kind = 'EVENTS' AND position(convert_to($2, 'UTF8') IN body) > 0`
	redactor := event.NewRedactor(userID)
	var document []byte
	rows, _ := s.pool.Query(ctx, query, userID, `"userId":`+string(event.Encode(userID)), event.Producer)
	_, err := pgx.ForEachRow(rows, []any{&document}, func() error {
		redactor.JSON(document)
		return nil
	})
	if err != nil {
		return err
	}
	return s.q.AddErasedNames(ctx, convert(redactor.Met(), storable), userID)
}

func patternsOf(r *event.Redactor) []string {
	return convert(r.Clues(), func(clue string) string { return "%" + clue + "%" })
}

// Mentions has the ids of the catalog's rows that may name someone.
type Mentions struct{ Courses, Holds, Permits, Standings []string }

// Mentions finds every row of the catalog that a Redactor would change, and some more.
func (r Reader) Mentions(ctx context.Context, redactor *event.Redactor) (m Mentions, _ error) {
	patterns := patternsOf(redactor)
	var errs [3]error
	m.Courses, errs[0] = r.q.CoursesLike(ctx, patterns)
	m.Holds, errs[1] = r.q.HoldsLike(ctx, patterns)
	m.Permits, errs[2] = r.q.PermitsLike(ctx, patterns)
	standings, err := r.q.StandingsLike(ctx, patterns)
	m.Standings = convert(standings, func(row db.StandingsLikeRow) string { return enrollment.StandingID(row.TermID, row.UserID) })
	return m, cmp.Or(err, cmp.Or(errs[:]...))
}

// AuditSize counts the entries of the audit trail.
func (r Reader) AuditSize(ctx context.Context) (int64, error) { return r.q.AuditSize(ctx) }

// RedactAudit redacts the page of the trail that follows an event id. It returns that page's last id and size, which
// is 0 at the end.
func (s *Store) RedactAudit(ctx context.Context, userID string, redactor *event.Redactor, after string) (last string, entries int, err error) {
	err = s.transact(ctx, begin(frozenAfter, "SET LOCAL registrar.audit_edit = 'UPDATE'"), func(tx Tx) error {
		page, err := tx.q.AuditPageEnd(ctx, after, pageSize)
		if last, entries = page.Last, int(page.Entries); err != nil || entries == 0 {
			return err
		}
		rows, err := tx.q.AuditLike(ctx, db.AuditLikeParams{After: after, Last: last, UserID: userID, Producer: event.Producer, Patterns: patternsOf(redactor)})
		var arg db.RewriteAuditParams
		for _, was := range convert(rows, audited) {
			if e := redactor.Event(was); e != was {
				arg.EventIds, arg.EntityIds = append(arg.EventIds, e.ID), append(arg.EntityIds, e.EntityID)
				arg.ActorIds, arg.ActorNames = append(arg.ActorIds, e.ActorID), append(arg.ActorNames, e.ActorName)
				arg.Reasons, arg.Befores, arg.Afters = append(arg.Reasons, e.Reason), append(arg.Befores, e.Before), append(arg.Afters, e.After)
			}
		}
		if err != nil || len(arg.EventIds) == 0 {
			return err
		}
		return tx.q.RewriteAudit(ctx, arg)
	})
	return last, entries, err
}

// forgetting takes away what served nobody but the user.
var forgetting = []string{
	"DELETE FROM notifications",
	"DELETE FROM mail_outbox",
	"DELETE FROM mail_preferences",
	"DELETE FROM receipts",
	"DELETE FROM carts",
	"DELETE FROM calendars",
	"UPDATE cancelled_places SET detail = '" + enrollment.ErasedText + "'",
	"UPDATE move_in_refusals SET reason = '" + enrollment.ErasedText + "'",
}

// textColumn is one that may hold a name, outside the catalog and the trail.
type textColumn struct {
	table, name, sqlType string
	redact               func(*event.Redactor, []byte) []byte
}

func redactText(r *event.Redactor, text []byte) []byte { return []byte(r.Text(string(text))) }

var textColumns = []textColumn{
	{"journal", "body", "bytea", (*event.Redactor).JSON},
	{"dead_letters", "payload", "bytea", (*event.Redactor).Record},
	{"dead_letters", "record_key", "bytea", redactText},
	{"dead_letters", "error_message", "text", redactText},
	{"dead_letter_results", "detail", "text", redactText},
	{"event_retries", "payload", "bytea", (*event.Redactor).Record},
	{"event_retries", "record_key", "bytea", redactText},
	{"notifications", "message", "text", redactText},
	{"notifications", "payload", "jsonb", (*event.Redactor).JSON},
	{"mail_outbox", "subject", "text", redactText},
	{"mail_outbox", "message", "text", redactText},
	{"mail_sender", "problem", "text", redactText},
	{"receipts", "message", "text", redactText},
	{"cancelled_places", "detail", "text", redactText},
	{"move_in_refusals", "user_id", "text", redactText},
	{"move_in_refusals", "reason", "text", redactText},
	{"draws", "settings", "jsonb", (*event.Redactor).JSON},
	{"draws", "courses", "json", (*event.Redactor).JSON},
	{"draw_entries", "entry", "json", (*event.Redactor).JSON},
}

// RedactRest erases a user from every table but those of the catalog and the trail.
func (s *Store) RedactRest(ctx context.Context, userID string, redactor *event.Redactor) error {
	for _, statement := range forgetting {
		if _, err := s.pool.Exec(ctx, statement+" WHERE user_id = $1", userID); err != nil {
			return err
		}
	}
	for _, column := range textColumns {
		for again := true; again; {
			var err error
			if again, err = s.redactColumn(ctx, column, redactor); err != nil {
				return fmt.Errorf("%s.%s: %w", column.table, column.name, err)
			}
		}
	}
	return nil
}

// redactColumn holds no lock while it reads, since persistence and the relay write these tables. It reports whether one
// of them moved a row meanwhile.
func (s *Store) redactColumn(ctx context.Context, c textColumn, redactor *event.Redactor) (missed bool, err error) {
	read, written := c.name, "$1::bytea"
	if c.sqlType != "bytea" {
		read, written = "convert_to("+c.name+"::text, 'UTF8')", "convert_from($1, 'UTF8')::"+c.sqlType
	}
	find := fmt.Sprintf(`SELECT ctid, %[1]s FROM %[2]s WHERE lower(encode(%[1]s, 'escape') COLLATE "C") LIKE ANY($1)`, read, c.table)
	var place pgtype.TID
	var value []byte
	// The writes wait for the scan's end. Erasures that each held one connection and needed a second could stall the pool.
	digests := map[pgtype.TID][sha256.Size]byte{}
	rows, _ := s.pool.Query(ctx, find, patternsOf(redactor))
	if _, err := pgx.ForEachRow(rows, []any{&place, &value}, func() error {
		if !bytes.Equal(c.redact(redactor, value), value) {
			digests[place] = sha256.Sum256(value)
		}
		return nil
	}); err != nil {
		return false, err
	}
	reread := fmt.Sprintf("SELECT %[1]s FROM %[2]s WHERE ctid = $1 AND sha256(%[1]s) = $2", read, c.table)
	update := fmt.Sprintf("UPDATE %s SET %s = %s WHERE ctid = $2 AND %s = $3", c.table, c.name, written, read)
	for place, digest := range digests {
		var tag pgconn.CommandTag
		err := s.pool.QueryRow(ctx, reread, place, digest[:]).Scan(&value)
		if err == nil {
			tag, err = s.pool.Exec(ctx, update, c.redact(redactor, value), place, value)
		}
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return false, err
		}
		missed = missed || tag.RowsAffected() == 0
	}
	return missed, nil
}

// JournalEnd returns a question: whether all that the journal has now has been relayed.
func (r Reader) JournalEnd(ctx context.Context) (relayed func() (bool, error), err error) {
	newest, err := r.q.NewestJournalRow(ctx)
	return func() (bool, error) { return r.q.RelayedUpTo(ctx, newest) }, err
}
