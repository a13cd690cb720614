package postgres

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// Draw is a draw with how far it has come.
type Draw struct {
	enrollment.Draw
	State enrollment.DrawState
	// Totals is nil until the result is stored.
	Totals *enrollment.DrawTotals
}

func decodeAll[Row, T any](rows []Row, err error, decode func(Row, *T) error) ([]T, error) {
	values := make([]T, len(rows))
	for i, row := range rows {
		err = cmp.Or(err, decode(row, &values[i]))
	}
	return values, err
}

func decodeDraw(row db.DrawRow, d *Draw) (err error) {
	if d.State = enrollment.DrawState(row.State); row.Totals != nil {
		err = json.Unmarshal(row.Totals, &d.Totals)
	}
	return cmp.Or(err, json.Unmarshal(row.Settings, &d.Draw))
}

// AddDraw refuses a second real draw of a term while one is scheduled or running.
func (tx Tx) AddDraw(ctx context.Context, d enrollment.Draw) error {
	err := tx.q.AddDraw(ctx, db.AddDrawParams{DrawID: d.ID, TermID: d.TermID, Rehearsal: d.Rehearse, Settings: event.Encode(d)})
	if sqlState(err) == uniqueViolation {
		return enrollment.Refuse(enrollment.TermLocked, "Term %s has a draw that is scheduled or running; cancel it, or let it end", d.TermID)
	}
	return err
}

// Draw reads one draw or rehearsal.
func (r Reader) Draw(ctx context.Context, id string) (d Draw, err error) {
	row, err := r.q.Draw(ctx, id)
	if err != nil {
		return d, orNotFound(err, enrollment.NotFound, "Draw", id)
	}
	err = decodeDraw(row, &d)
	return d, err
}

// DrawsOfTerm lists a term's latest draws, newest first.
func (r Reader) DrawsOfTerm(ctx context.Context, termID string, withRehearsals bool) ([]Draw, error) {
	rows, err := r.q.DrawsOfTerm(ctx, termID, withRehearsals)
	return decodeAll(rows, err, func(row db.DrawsOfTermRow, d *Draw) error { return decodeDraw(db.DrawRow(row), d) })
}

// DrawnCourses reads each course's part in a draw whose result is stored.
func (r Reader) DrawnCourses(ctx context.Context, id string) (courses []enrollment.DrawnCourse, err error) {
	stored, err := r.q.DrawnCourses(ctx, id)
	if err == nil {
		err = json.Unmarshal(stored, &courses)
	}
	return courses, err
}

// MoveDraw reports whether the draw was in the state that it was to leave.
func (tx Tx) MoveDraw(ctx context.Context, id string, from, to enrollment.DrawState) (bool, error) {
	moved, err := tx.q.MoveDraw(ctx, string(to), id, string(from))
	return moved > 0, err
}

var errStoredBefore = errors.New("the result is stored already")

// StoreResult stores a draw's entries, in the order of applying, unless another try has stored its own.
func (s *Store) StoreResult(ctx context.Context, d *enrollment.Draw, entries []enrollment.Entry, tally *enrollment.Tally) error {
	err := s.transact(ctx, begin(time.Minute), func(tx Tx) error {
		if stored, err := tx.setResult(ctx, d.ID, tally, false); !stored {
			return cmp.Or(err, errStoredBefore)
		}
		turn := int64(0)
		for some := range slices.Chunk(entries, pageSize) {
			arg := db.AddEntriesParams{DrawID: d.ID}
			for i := range some {
				turn++
				arg.UserIds, arg.Turns, arg.Entries = append(arg.UserIds, some[i].UserID), append(arg.Turns, turn), append(arg.Entries, string(event.Encode(&some[i])))
			}
			if err := tx.q.AddEntries(ctx, arg); err != nil {
				return err
			}
		}
		// Or the planner takes the draw for a few rows, and reads all of them for each batch.
		_, err := tx.tx.Exec(ctx, "ANALYZE draw_entries (draw_id, user_id, applied, turn)")
		return err
	})
	if errors.Is(err, errStoredBefore) {
		return nil
	}
	return err
}

func (r Reader) setResult(ctx context.Context, id string, tally *enrollment.Tally, again bool) (bool, error) {
	set, err := r.q.SetDrawResult(ctx, db.SetDrawResultParams{DrawID: id, Totals: event.Encode(tally.DrawTotals), Courses: event.Encode(tally.Courses()), Again: again})
	return set > 0, err
}

// Recount adds up a draw's entries again, if any has changed in being applied.
func (s *Store) Recount(ctx context.Context, id string) error {
	if misfits, err := s.q.CountEntries(ctx, id, "", true); misfits == 0 || err != nil {
		return err
	}
	courses, err := s.DrawnCourses(ctx, id)
	if err != nil {
		return err
	}
	free := make(map[string]int, len(courses))
	for _, c := range courses {
		free[c.CourseID] = c.Free
	}
	tally := enrollment.NewTally(free)
	err = scan(func(last enrollment.Entry) ([]enrollment.Entry, error) {
		return entriesOf(s.q.EntriesAfter(ctx, id, last.UserID, pageSize))
	}, func(entries []enrollment.Entry) error {
		for i := range entries {
			tally.Add(&entries[i])
		}
		return nil
	})
	if err == nil {
		_, err = s.setResult(ctx, id, tally, true)
	}
	return err
}

func entriesOf(rows [][]byte, err error) ([]enrollment.Entry, error) {
	return decodeAll(rows, err, func(row []byte, e *enrollment.Entry) error { return json.Unmarshal(row, e) })
}

// UnappliedEntries lists the next entries to apply.
func (r Reader) UnappliedEntries(ctx context.Context, id string, most int) ([]enrollment.Entry, error) {
	return entriesOf(r.q.UnappliedEntries(ctx, id, int32(most)))
}

// CountUnapplied counts the entries that are left to apply.
func (r Reader) CountUnapplied(ctx context.Context, id string) (int, error) {
	return r.q.CountUnapplied(ctx, id)
}

// MarkApplied stores entries as they were applied, and returns those that no other try had marked.
func (tx Tx) MarkApplied(ctx context.Context, id string, entries []enrollment.Entry) ([]enrollment.Entry, error) {
	userIDs, misfits := make([]string, len(entries)), make([]string, len(entries))
	for i := range entries {
		if userIDs[i] = entries[i].UserID; entries[i].Misfit {
			misfits[i] = string(event.Encode(&entries[i]))
		}
	}
	marked, err := tx.q.MarkApplied(ctx, id, userIDs, misfits)
	slices.Sort(marked)
	return slices.DeleteFunc(slices.Clone(entries), func(e enrollment.Entry) bool {
		_, found := slices.BinarySearch(marked, e.UserID)
		return !found
	}), err
}

// EntryFilter narrows a draw's entries. A zero field lets everything through.
type EntryFilter struct {
	UserID      string
	OnlyMisfits bool
}

// EntriesOfDraw returns a page of a draw's entries, and how many there are in all.
func (r Reader) EntriesOfDraw(ctx context.Context, id string, f EntryFilter, page Page) ([]enrollment.Entry, int64, error) {
	total, err := r.q.CountEntries(ctx, id, f.UserID, f.OnlyMisfits)
	if err != nil {
		return nil, 0, err
	}
	entries, err := entriesOf(r.q.EntriesOfDraw(ctx, db.EntriesOfDrawParams{DrawID: id, UserID: f.UserID, OnlyMisfits: f.OnlyMisfits, Skip: page.skip(), Most: page.most()}))
	return entries, total, err
}

// AppliedEntry reads a student's entry once it has been applied, and is nil until then.
func (r Reader) AppliedEntry(ctx context.Context, id, userID string) (*enrollment.Entry, error) {
	entries, err := entriesOf(r.q.EntryOfUser(ctx, id, userID))
	if len(entries) == 0 {
		return nil, err
	}
	return &entries[0], err
}

// TrimRehearsals forgets what a newer rehearsal of the term has outdated.
func (tx Tx) TrimRehearsals(ctx context.Context, newest *enrollment.Draw) error {
	return tx.q.TrimRehearsals(ctx, newest.TermID, newest.ID)
}
