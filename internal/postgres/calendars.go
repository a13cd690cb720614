package postgres

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// digestOf needs no salt, since a token is random and has 130 bits.
func digestOf(token string) []byte {
	digest := sha256.Sum256([]byte(token))
	return digest[:]
}

// IssueCalendar gives an active user a new token, in place of any that they had.
func (s *Store) IssueCalendar(ctx context.Context, actor enrollment.Actor, userID string) (token string, issuedAt time.Time, err error) {
	token = rand.Text()
	err = s.Transact(ctx, func(tx Tx) error {
		if issuedAt, err = tx.q.IssueCalendar(ctx, digestOf(token), userID); err != nil {
			return orNotFound(err, enrollment.UserNotFound, "User", userID)
		}
		return tx.Journal(ctx, event.New(event.CalendarIssued, actor, userID, nil, event.CalendarState{UserID: userID, IssuedAt: issuedAt.UTC()}))
	})
	return token, issuedAt.UTC(), err
}

// RevokeCalendar takes a user's token away, if they have one.
func (s *Store) RevokeCalendar(ctx context.Context, actor enrollment.Actor, userID string) error {
	return s.Transact(ctx, func(tx Tx) error {
		issuedAt, err := tx.q.RevokeCalendar(ctx, userID)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		return tx.Journal(ctx, event.New(event.CalendarRevoked, actor, userID, event.CalendarState{UserID: userID, IssuedAt: issuedAt.UTC()}, nil))
	})
}

// CalendarIssuedAt is nil for a user who has no token.
func (r Reader) CalendarIssuedAt(ctx context.Context, userID string) (*time.Time, error) {
	issuedAt, err := r.q.CalendarIssuedAt(ctx, userID)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	return new(issuedAt.UTC()), err
}

// CalendarOwner finds the active user who has a token.
func (r Reader) CalendarOwner(ctx context.Context, token string) (userID string, err error) {
	if userID, err = r.q.CalendarOwner(ctx, digestOf(token)); errors.Is(err, pgx.ErrNoRows) {
		return "", enrollment.Refuse(enrollment.NotFound, "There is no calendar at this address; it may have been replaced or turned off")
	}
	return userID, err
}

// Attended is an active course that a user has a seat in, or teaches.
type Attended struct {
	enrollment.Course
	// Term is nil if the course names none, or one that was never set.
	Term *enrollment.Term
	// Revision rises with each edit of the course or its term.
	Revision int64
	EditedAt time.Time
}

// Attended lists those of a user's courses that have meetings, in every term.
func (r Reader) Attended(ctx context.Context, userID string) ([]Attended, error) {
	courses, err := r.q.CoursesAttendedBy(ctx, userID)
	if err != nil || len(courses) == 0 {
		return nil, err
	}
	terms, err := r.q.CalendarTerms(ctx, convert(courses, func(c db.Course) string { return c.TermID }))
	return convert(courses, func(c db.Course) Attended {
		a := Attended{Course: courseOf(c), Revision: c.Revision, EditedAt: c.UpdatedAt}
		for _, t := range terms {
			if t.TermID == c.TermID {
				a.Term, a.Revision = new(termOf(t)), max(c.Revision, t.Revision)
			}
		}
		return a
	}), err
}
