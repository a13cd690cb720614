package postgres

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// Rows maps pairs to their rows.
type Rows = map[enrollment.Pair]enrollment.Row

// State is what Postgres knows of some pairs.
type State struct {
	// Rows has every pair that was asked for, with the zero Row where there is none.
	Rows Rows
	// Parked maps the changes of those students that are open dead letters to their ids.
	Parked map[ParkedKey]int64
}

// ParkedKey is the same for every copy of a change.
type ParkedKey struct {
	pair  enrollment.Pair
	stamp enrollment.Stamp
}

// KeyOf returns a change's key in State.Parked.
func KeyOf(c *enrollment.Change) ParkedKey {
	return ParkedKey{c.Pair(c.Moves[0]), c.Stamp}
}

// PairsOf lists the pairs that changes move.
func PairsOf(changes []*enrollment.Change) []enrollment.Pair {
	pairs := make([]enrollment.Pair, 0, len(changes))
	for _, change := range changes {
		for _, move := range change.Moves {
			pairs = append(pairs, change.Pair(move))
		}
	}
	return pairs
}

// State reads pairs, ready for the ledger to settle.
func (r Reader) State(ctx context.Context, pairs []enrollment.Pair) (State, error) {
	return r.state(ctx, pairs, r.q.DeadLettersOfUsers)
}

// state reads dead letters before rows, so that a row is never older than the purge it comes with.
func (r Reader) state(ctx context.Context, pairs []enrollment.Pair, deadLetters func(context.Context, []string) ([]db.DeadLetter, error)) (State, error) {
	state := State{Rows: make(Rows, len(pairs)), Parked: map[ParkedKey]int64{}}
	courseIDs, userIDs := make([]string, len(pairs)), make([]string, len(pairs))
	for i, pair := range pairs {
		courseIDs[i], userIDs[i] = pair.CourseID, pair.UserID
		state.Rows[pair] = enrollment.Row{}
	}
	letters, err := deadLetters(ctx, userIDs)
	if err != nil {
		return state, err
	}
	rows, err := r.q.RowsOfPairs(ctx, courseIDs, userIDs)
	for _, row := range rows {
		found := pairRow(row)
		state.Rows[found.Pair] = found.Row
	}
	for _, letter := range convert(letters, deadLetter) {
		state.note(letter)
	}
	return state, err
}

func (s State) note(letter DeadLetter) {
	change := letter.Change()
	if change == nil {
		return
	}
	if letter.State == Open {
		s.Parked[KeyOf(change)] = letter.ID
		return
	}
	for _, move := range change.Moves {
		if row, wanted := s.Rows[change.Pair(move)]; wanted && change.Stamp.After(row.Voided) {
			row.Voided = change.Stamp
			s.Rows[change.Pair(move)] = row
		}
	}
}

type rowOfPair interface {
	db.RowsOfPairsRow | db.LiveRowsAfterRow | db.LiveRowsOfUsersRow | db.LiveRowsOfCoursesRow
}

func pairRow[R rowOfPair](selected R) enrollment.PairRow {
	row := db.RowsOfPairsRow(selected)
	return enrollment.PairRow{
		Pair: enrollment.Pair{CourseID: row.CourseID, UserID: row.UserID},
		Row: enrollment.Row{
			Status: enrollment.Status(row.Status), Stamp: enrollment.Stamp{Epoch: row.Epoch, Seq: row.Seq},
			Replaces: row.Replaces, With: row.WaitsWith, Credits: row.Credits, OfferExpiresAt: enrollment.Moment(row.OfferExpiresAt),
			Seat: enrollment.Seat{Reserve: row.Reserve, OverCapacityBy: row.OverCapacityBy},
		},
	}
}

// EachLiveRow passes every row that is not cancelled outside the archived terms to visit, some at a time.
func (r Reader) EachLiveRow(ctx context.Context, visit func([]enrollment.PairRow) error) error {
	return scan(func(last enrollment.PairRow) ([]enrollment.PairRow, error) {
		rows, err := r.q.LiveRowsAfter(ctx, last.UserID, last.CourseID, pageSize)
		return convert(rows, pairRow), err
	}, visit)
}

// LiveRowsOfCourses lists the uncancelled rows of courses, even archived ones.
func (r Reader) LiveRowsOfCourses(ctx context.Context, ids []string) ([]enrollment.PairRow, error) {
	rows, err := r.q.LiveRowsOfCourses(ctx, ids)
	return convert(rows, pairRow), err
}

// LiveRowsOfUsers lists the uncancelled rows of users, outside the archived terms.
func (r Reader) LiveRowsOfUsers(ctx context.Context, ids []string) ([]enrollment.PairRow, error) {
	rows, err := r.q.LiveRowsOfUsers(ctx, ids)
	return convert(rows, pairRow), err
}

// EachRemovedUserWithPlaces passes to visit the removed users who still hold a seat or wait for one.
func (r Reader) EachRemovedUserWithPlaces(ctx context.Context, visit func(userIDs []string) error) error {
	return scan(func(last string) ([]string, error) { return r.q.RemovedUsersWithPlaces(ctx, last, 500) }, visit)
}

// NoteRemoval records which admin removed some users.
func (tx Tx) NoteRemoval(ctx context.Context, adminID string, userIDs []string) error {
	return tx.q.NoteRemoval(ctx, adminID, userIDs)
}
