package faults

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"registrar/tests/faults/checker"
)

// observe reads what Postgres has of the round, from one snapshot.
func (r *round) observe() (*checker.History, error) {
	r.mu.Lock()
	h := r.history
	r.mu.Unlock()
	h.Capacities, h.Pooled = map[string]int{}, map[string]bool{}
	return &h, pgx.BeginTxFunc(r.ctx, r.DB, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
		each := func(sql string, visit func() error, into ...any) error {
			rows, _ := tx.Query(r.ctx, sql, r.prefix)
			_, err := pgx.ForEachRow(rows, into, visit)
			return err
		}
		var (
			row            checker.Row
			letter         checker.DeadLetter
			capacity       *int
			pooled         bool
			commit, latest int64
			body           []byte
		)
		return errors.Join(
			each(`SELECT course_id, total_capacity, pool_id <> '' FROM courses WHERE starts_with(course_id, $1)
				UNION SELECT pool_id, capacity, false FROM pools WHERE starts_with(pool_id, $1)`, func() error {
				h.Capacities[row.Course], h.Pooled[row.Course] = *capacity, pooled
				return nil
			}, &row.Course, &capacity, &pooled),

			each("SELECT user_id, course_id, status, epoch, seq, reserve, over_capacity_by, credits FROM enrollments WHERE starts_with(course_id, $1)", func() error {
				h.Rows = append(h.Rows, row)
				return nil
			}, &row.Student, &row.Course, &row.Status, &row.Epoch, &row.Seq, &row.Reserve, &row.OverCapacityBy, &row.Credits),

			each(`SELECT user_id FROM standings WHERE starts_with(term_id, $1) AND hold <> ''
				UNION SELECT user_id FROM holds WHERE starts_with(user_id, $1) AND items <> '[]'`, func() error {
				h.OnHold = append(h.OnHold, row.Student)
				return nil
			}, &row.Student),

			// Writers lock their courses and pools, so for each of those this is the order of the commits.
			each(`SELECT max(id) OVER (PARTITION BY tx), capacity, pooled, user_id, course_id, status, epoch, seq, reserve, over_capacity_by
				FROM watch.writes WHERE starts_with(course_id, $1) ORDER BY 1, id`, func() error {
				if commit != latest {
					latest, h.Commits = commit, append(h.Commits, checker.Commit{Capacities: map[string]int{}, Pooled: map[string]bool{}})
				}
				if last := &h.Commits[len(h.Commits)-1]; capacity != nil {
					last.Capacities[row.Course], last.Pooled[row.Course] = *capacity, pooled
				} else {
					row.Credits = 0 // They are not watched.
					last.Rows = append(last.Rows, row)
				}
				return nil
			}, &commit, &capacity, &pooled, &row.Student, &row.Course, &row.Status, &row.Epoch, &row.Seq, &row.Reserve, &row.OverCapacityBy),

			each(`SELECT coalesce(user_id, ''), state, error_message, payload FROM dead_letters
				WHERE user_id IS NULL OR starts_with(user_id, $1)`, func() error {
				var change record
				err := json.Unmarshal(body, &change)
				letter.Stamp = change.Stamp
				h.DeadLetters = append(h.DeadLetters, letter)
				return err
			}, &letter.Student, &letter.State, &letter.Error, &body),

			each(fmt.Sprintf(`SELECT body FROM journal
				WHERE journal_id > %d AND kind = 'CHANGES' AND position(convert_to($1, 'UTF8') IN body) > 0`, r.journalStart), func() error {
				changes, err := r.decodeJournal(body)
				h.Journal = append(h.Journal, changes...)
				return err
			}, &body),
		)
	})
}

// record is a change in the log or the journal.
type record struct {
	move
	UserID, Cause, Key string
	Actor              struct{ ID string }
	Stamp              checker.Stamp
	Moves              []move
}

type move struct {
	CourseID, Status, Replaces string
	checker.Seat
	OfferExpiresAt time.Time
}

func (c record) moves(began time.Time) (moves []checker.Move) {
	// A record of the first version lists none.
	if c.Moves == nil {
		c.Moves = []move{c.move}
		if c.Status == checker.Confirmed && c.Replaces != "" {
			c.Moves = append(c.Moves, move{CourseID: c.Replaces, Status: checker.Cancelled})
		}
	}
	for _, m := range c.Moves {
		moves = append(moves, checker.Move{Course: m.CourseID, Status: m.Status, Replaces: m.Replaces, Seat: m.Seat})
		if m.Status == checker.Offered {
			moves[len(moves)-1].Deadline = m.OfferExpiresAt.Sub(began)
		}
	}
	return moves
}

func (r *round) decodeJournal(body []byte) (changes []checker.Change, _ error) {
	var entries []struct {
		Change  record
		Effects []string
	}
	err := json.Unmarshal(body, &entries)
	for _, entry := range entries {
		if c := entry.Change; strings.HasPrefix(c.UserID, r.prefix) {
			changes = append(changes, checker.Change{
				Student: c.UserID, Actor: c.Actor.ID, Stamp: c.Stamp, Moves: c.moves(r.began),
				Promotion: c.Cause == byPromotion, Expiry: c.Cause == byExpiry, KeyDigest: c.Key, Parked: slices.Contains(entry.Effects, "PARKED"),
			})
		}
	}
	return changes, err
}
