package enrollment

import (
	"cmp"
	"strings"
	"time"
)

// Sources of holds that the program itself knows.
const (
	// AdvisingSource is the one whose holds advisers place and lift.
	AdvisingSource = "advising"
	// StandingSource is where the hold of a Standing shows among the others.
	StandingSource = "standing"
)

// Hold keeps a student from adding courses. Its JSON form is the state carried by events.
type Hold struct {
	ID     string `json:"id"`
	UserID string `json:"userId"`
	Source string `json:"source"`
	Reason string `json:"reason"`
	// TermID is empty for every term.
	TermID      string    `json:"termId,omitempty"`
	BlocksDrops bool      `json:"blocksDrops,omitempty"`
	PlacedBy    string    `json:"placedBy"`
	PlacedAt    time.Time `json:"placedAt"`
}

// SourceKey is the one spelling of a source.
func SourceKey(source string) string { return strings.ToLower(strings.TrimSpace(source)) }

// CheckSource accepts a source that holds may be placed from.
func CheckSource(source string) error {
	if source == StandingSource {
		return Invalid("source", "must not be %s, which names the hold of a standing", StandingSource)
	}
	return checkRequired("source", source, maxID)
}

// Check returns an InvalidError for the first field that is out of bounds.
func (h Hold) Check() error {
	err := cmp.Or(CheckUserID("userId", h.UserID), CheckSource(h.Source), CheckReason("reason", h.Reason))
	if h.TermID != "" {
		return cmp.Or(err, CheckID("termId", h.TermID))
	}
	return err
}

// Covers reports whether the hold applies in a term.
func (h Hold) Covers(termID string) bool { return h.TermID == "" || h.TermID == termID }

// Says reports whether two holds say the same, whoever placed them and when.
func (h Hold) Says(o Hold) bool {
	return h.Source == o.Source && h.Reason == o.Reason && h.TermID == o.TermID && h.BlocksDrops == o.BlocksDrops
}

// HoldReasons joins all that keeps a student from adding courses in a term. It is empty if nothing does.
func HoldReasons(termID string, standing Standing, holds []Hold) string {
	reasons := standing.Hold
	for _, hold := range holds {
		if hold.Covers(termID) && reasons == "" {
			reasons = hold.Reason
		} else if hold.Covers(termID) {
			reasons += "; " + hold.Reason
		}
	}
	return reasons
}

// AsHold shows a standing's hold as one more.
func (s Standing) AsHold() Hold {
	return Hold{ID: StandingSource + ":" + s.TermID, UserID: s.UserID, Source: StandingSource, Reason: s.Hold, TermID: s.TermID}
}

// TermOfStandingHold reads an id that AsHold gave.
func TermOfStandingHold(id string) (termID string, ofStanding bool) {
	return strings.CutPrefix(id, StandingSource+":")
}

// HoldEdit is a row of an imported file. The import gives the Hold its id, source, author and time.
type HoldEdit struct {
	Row int
	Hold
}
