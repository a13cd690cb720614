package event

import (
	"bytes"
	"slices"

	"registrar/internal/enrollment"
)

// Checkout sums one up. Its events go to different partitions, so one of them carries this for a reader who wants the whole.
type Checkout struct {
	Confirmed  []string `json:"confirmed,omitempty"`
	Waitlisted []string `json:"waitlisted,omitempty"`
	Dropped    []string `json:"dropped,omitempty"`
	// Refused counts the items that got nothing.
	Refused int `json:"refused,omitempty"`
}

// checkoutLedBy is nil unless the change is a student's checkout, and the nth move the first that gave them something.
func checkoutLedBy(c *enrollment.Change, nth int) *Checkout {
	gives := func(m enrollment.Move) bool { return !m.Repeats() && m.Status != enrollment.Cancelled }
	if c.Outcomes == "" || c.Cause != enrollment.ByStudent || slices.IndexFunc(c.Moves, gives) != nth {
		return nil
	}
	checkout := &Checkout{Refused: enrollment.RefusedIn(c.Outcomes)}
	for _, m := range c.Moves {
		switch {
		case m.Repeats():
		case m.Status == enrollment.Confirmed:
			checkout.Confirmed = append(checkout.Confirmed, m.CourseID)
		case m.Status == enrollment.Cancelled:
			checkout.Dropped = append(checkout.Dropped, m.CourseID)
		default:
			checkout.Waitlisted = append(append(checkout.Waitlisted, m.CourseID), m.With...)
		}
	}
	return checkout
}

// MayLeadCheckout reports, without decoding it, whether a record could have a Checkout.
func MayLeadCheckout(record []byte) bool { return bytes.Contains(record, []byte(`"checkout":{`)) }
