package event

import (
	"github.com/goccy/go-json"
)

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
	Record
	Effects []Effect
}

// EncodeJournaled writes a journal row of changes, around their records' own bytes.
func EncodeJournaled(changes []Journaled) []byte {
	size := 2
	for _, j := range changes {
		size += len(j.Bytes) + 24 + 13*len(j.Effects)
	}
	b := append(make([]byte, 0, size), '[')
	for i, j := range changes {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(append(append(b, `{"change":`...), j.Bytes...), `,"effects":["`...)
		for n, effect := range j.Effects {
			if n > 0 {
				b = append(b, `","`...)
			}
			b = append(b, effect...)
		}
		b = append(b, `"]}`...)
	}
	return append(b, ']')
}

// DecodeJournaled reads a journal row of changes. It leaves out their bytes.
func DecodeJournaled(body []byte) ([]Journaled, error) {
	var entries []struct {
		Change  wireChange `json:"change"`
		Effects []Effect   `json:"effects"`
	}
	if err := json.Unmarshal(body, &entries); err != nil {
		return nil, err
	}
	changes := make([]Journaled, len(entries))
	for i := range entries {
		changes[i] = Journaled{Record{Change: entries[i].Change.change()}, entries[i].Effects}
		if version := changes[i].Version; !known(version) {
			return nil, &VersionError{version}
		}
	}
	return changes, nil
}
