package enrollment

import (
	"cmp"
	"time"
)

// DrawState says how far a draw has come.
type DrawState string

// The states of a draw. Only one that is scheduled can be cancelled.
const (
	DrawScheduled DrawState = "SCHEDULED"
	DrawUnderway  DrawState = "RUNNING"
	DrawDone      DrawState = "DONE"
	DrawCancelled DrawState = "CANCELLED"
)

const maxSeed, maxTiers = 100, 20

// Draw checks out a term's entered carts in a seeded order. Its JSON form is the state carried by events.
type Draw struct {
	// ID is also that of its workflow.
	ID     string    `json:"drawId"`
	TermID string    `json:"termId"`
	Seed   string    `json:"seed"`
	At     time.Time `json:"at"`
	// Tiers lists tags. Their students go one tier after another, and everyone else last.
	Tiers []string `json:"tiers,omitempty"`
	// Rehearse changes nothing, and may take Capacities in place of some courses' own.
	Rehearse   bool           `json:"rehearse,omitempty"`
	Capacities map[string]int `json:"capacities,omitempty"`
	// NumericSeed keeps the JSON type that the seed came in.
	NumericSeed bool  `json:"numericSeed,omitempty"`
	Actor       Actor `json:"actor"`
}

// Check returns an InvalidError for the first field that is out of bounds.
func (d Draw) Check() error {
	switch {
	case len(d.Capacities) > 0 && !d.Rehearse:
		return Invalid("capacities", "are only for a rehearsal; edit the courses before a real draw")
	case len(d.Tiers) > maxTiers:
		return Invalid("tiers", "must be at most %d", maxTiers)
	case len(tidyTags(d.Tiers)) < len(d.Tiers):
		return Invalid("tiers", "must name each tag once")
	}
	err := cmp.Or(checkRequired("seed", d.Seed, maxSeed), checkTags("tiers", d.Tiers...), checkMoment("at", &d.At))
	for courseID, seats := range d.Capacities {
		err = cmp.Or(err, CheckID("capacities", courseID), checkCount("capacities", seats))
	}
	return err
}

// ErrDrawing refuses what must wait for the end of a term's draw.
func ErrDrawing(termID string) *Refusal {
	return Refuse(DrawRunning, "The draw of term %s is running; try again when it has ended", termID)
}

// Entry is one student's part in a draw.
type Entry struct {
	UserID string `json:"userId"`
	// Place counts from 1, through all the tiers.
	Place int `json:"place"`
	// Tier is empty for a student in none.
	Tier     string    `json:"tier,omitempty"`
	Wishes   []Wish    `json:"items"`
	Outcomes []Outcome `json:"outcomes"`
	// OverCapacity means that a permit gave a seat beyond some capacity.
	OverCapacity bool `json:"overCapacity,omitempty"`
	// Misfit means that the student had been drawn something which no longer fitted when it was applied.
	Misfit bool `json:"misfit,omitempty"`
}

// Won lists what the draw gave, as wishes that leave no choice, and the index of each among the student's own.
func (e *Entry) Won() (wishes []Wish, indexes []int) {
	for i, o := range e.Outcomes {
		if o.Status != "" {
			won := Wish{Choice: *e.Wishes[i].Nth(o.Choice), Replaces: e.Wishes[i].Replaces, Waitlist: o.Status == Waitlisted, MustWait: o.Status == Waitlisted}
			wishes, indexes = append(wishes, won), append(indexes, i)
		}
	}
	return wishes, indexes
}
