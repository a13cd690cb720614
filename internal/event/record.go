package event

import (
	"fmt"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
)

// DecodeChange reads a record of the log. With an *enrollment.InvalidError it still returns what the
// record says, since one that someone else wrote may name a user and a course.
func DecodeChange(record []byte) (*enrollment.Change, error) {
	var change enrollment.Change
	if err := json.Unmarshal(record, &change); err != nil {
		return nil, fmt.Errorf("the record is not a change in JSON: %w", err)
	}
	// JSON can read a zone such as +24:00 that it can't write.
	change.Time = change.Time.UTC()
	return &change, change.Check()
}

// Effect is what a change did to one of its pairs: the status that the pair had before, or one of
// the values below.
type Effect string

// The effects that are no earlier status.
const (
	// Created means that the pair had no row.
	Created Effect = "CREATED"
	// Superseded means that a newer change came first, or that this is a late copy of an applied one.
	Superseded Effect = "SUPERSEDED"
	// Parked means that the change became a dead letter, or that a purge had voided it.
	Parked Effect = "PARKED"
)

// Journaled is a change as the journal keeps it, with an effect for each of its moves.
type Journaled struct {
	Change  *enrollment.Change `json:"change"`
	Effects []Effect           `json:"effects"`
}

// DecodeJournaled reads a journal row of changes.
func DecodeJournaled(body []byte) ([]Journaled, error) {
	var changes []Journaled
	err := json.Unmarshal(body, &changes)
	return changes, err
}
