package event

import "registrar/internal/enrollment"

// Ruling is a decision of Postgres's about records of the log, which the log itself does not show. The epoch topic
// keeps it, so that a restored database decides the same again. It is either a fence or a closed dead letter.
type Ruling struct {
	// Fence shut out every older epoch from Offsets on. Those are by the topic's id and the partition, and 0 if missing.
	Fence   int64                      `json:"fence,omitempty"`
	Offsets map[string]map[int32]int64 `json:"offsets,omitempty"`

	// Letter is a digest of a dead letter's identity, and State what it was closed as.
	Letter string `json:"letter,omitempty"`
	State  string `json:"state,omitempty"`
	// Purged is the stamp of the letter's change, if it had one.
	Purged *enrollment.Stamp `json:"purged,omitempty"`
}
