package catalog

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

type completion = enrollment.Completion

// completionsState is the state that an event of completions carries: only those that it took away, or added.
type completionsState struct {
	UserID      string       `json:"userId"`
	Completions []completion `json:"completions"`
}

func completionEditor(actor enrollment.Actor, reason string) listEditor[completion] {
	return listEditor[completion]{
		part: completions, limit: enrollment.MaxCompletions,
		same: func(a, b completion) bool { return a == b }, replaces: completion.Supersedes,
		text: func(c completion) string { return strings.TrimSpace(c.Code + " " + c.Grade + " " + c.TermID) },
		events: func(userID string, added, gone []completion) []event.Event {
			var before any
			if len(gone) > 0 {
				before = completionsState{userID, gone}
			}
			return []event.Event{event.New(event.CompletionsSet, actor, userID, before, completionsState{userID, append([]completion{}, added...)}).Because(reason)}
		},
	}
}

// ImportCompletions adds completions, each in place of those that it supersedes. With replace, each student of the file
// keeps no others.
func (c *Catalog) ImportCompletions(ctx context.Context, o Options, replace bool, rows ...enrollment.CompletionEdit) (Result, error) {
	refused := refusals{mode: o.Mode}
	for _, row := range rows {
		if err := row.Check(c.ledger.Grades); err != nil {
			refused.add(row.Row, err)
		}
	}
	if err := refused.err(); err != nil {
		return Result{}, err
	}
	read := func(e enrollment.CompletionEdit) (int, string, completion) { return e.Row, e.UserID, e.Completion }
	return completionEditor(o.Actor, "").run(ctx, c, o, byStudent(rows, read, func(old, named []completion) ([]completion, error) {
		kept := slices.DeleteFunc(old, func(had completion) bool {
			return replace || slices.ContainsFunc(named, func(c completion) bool { return c.Supersedes(had) })
		})
		return enrollment.SortCompletions(append(kept, named...)), nil
	})...)
}

// studentsAtOnce keeps each transaction of an archiving short.
const studentsAtOnce = 5000

// completeSeats turns a term's ungraded seats into completions in progress, so that they count once the term has left the ledger.
func (c *Catalog) completeSeats(ctx context.Context, actor enrollment.Actor, termID string) error {
	seats, err := c.store.CodedSeats(ctx, termID)
	if err != nil {
		return err
	}
	maps.DeleteFunc(seats, func(_ string, courses []*rules.Course) bool {
		return !slices.ContainsFunc(courses, func(course *rules.Course) bool { return course.Code != "" })
	})
	editor := completionEditor(actor, "Term "+termID+" was archived.")
	editor.limit = math.MaxInt // A full record must not keep a term from being archived.
	return c.editRecords(ctx, editor, slices.Sorted(maps.Keys(seats)), func(userID string, record []completion) []completion {
		for _, course := range seats[userID] {
			key := enrollment.CodeKey(course.Code)
			recorded := func(had completion) bool {
				c := rules.CompletionOf(had)
				return c.Grades(key, termID) || (c.CodeKey == key && c.TermID == termID)
			}
			if key != "" && !slices.ContainsFunc(record, recorded) {
				record = append(record, completion{Code: course.Code, Grade: enrollment.InProgress, TermID: termID, FromSeat: true})
			}
		}
		return enrollment.SortCompletions(record)
	})
}

// uncompleteSeats undoes completeSeats, since a seat of a live term may yet be dropped.
func (c *Catalog) uncompleteSeats(ctx context.Context, actor enrollment.Actor, termID string) error {
	made := func(had completion) bool { return had.FromSeat && had.TermID == termID }
	var userIDs []string
	err := postgres.Completions.Each(ctx, c.store.Reader, func(page []postgres.Revised[enrollment.List[completion]]) error {
		for _, list := range page {
			if slices.ContainsFunc(list.Value.Items, made) {
				userIDs = append(userIDs, list.Value.UserID)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return c.editRecords(ctx, completionEditor(actor, "Term "+termID+" takes changes again."), userIDs, func(_ string, record []completion) []completion {
		return slices.DeleteFunc(record, made)
	})
}

func (c *Catalog) editRecords(ctx context.Context, editor listEditor[completion], userIDs []string, change func(string, []completion) []completion) error {
	for some := range slices.Chunk(userIDs, studentsAtOnce) {
		edits := make([]listEdit[completion], len(some))
		for i, id := range some {
			edits[i] = listEdit[completion]{userID: id, apply: func(old []completion) ([]completion, error) { return change(id, old), nil }}
		}
		if _, err := editor.run(ctx, c, Options{}, edits...); err != nil {
			return err
		}
	}
	return nil
}
