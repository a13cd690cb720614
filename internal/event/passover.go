package event

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"registrar/internal/enrollment"
)

// EnrollmentState is the state that an enrollment's events carry.
type EnrollmentState struct {
	CourseID string            `json:"courseId"`
	UserID   string            `json:"userId"`
	Status   enrollment.Status `json:"status"`
	TermID   string            `json:"termId,omitempty"`
	// Credits is set where the student picks them.
	Credits float64 `json:"credits,omitempty"`
	// Replaces is the course given up for this one.
	Replaces string `json:"replaces,omitempty"`
	// With lists the other courses that are waited for along with this one, or that a promotion, staff or an expiry
	// moved in the same way and the same change.
	With []string `json:"with,omitempty"`
	// Dropped lists the seats that staff took for this one, and ReplacedBy those that they gave for it.
	Dropped    []string `json:"dropped,omitempty"`
	ReplacedBy []string `json:"replacedBy,omitempty"`
	enrollment.Seat
	OfferExpiresAt *time.Time `json:"offerExpiresAt,omitempty"`
	// Permits lists the ids of those that were needed.
	Permits []string `json:"permits,omitempty"`
	// Checkout is set on one event of each.
	Checkout *Checkout `json:"checkout,omitempty"`
	// PassedOver is the refusal that kept a waiting student from a seat.
	PassedOver enrollment.Code `json:"passedOver,omitempty"`
}

// EnrollmentID is the entity id of a pair.
func EnrollmentID(p enrollment.Pair) string { return p.CourseID + ":" + p.UserID }

// NewPassOver returns the event for a student who was passed over. Its id depends only on their join and
// the reason, so that repeats collapse.
func NewPassOver(pair enrollment.Pair, termID string, joined enrollment.Stamp, reason *enrollment.Refusal, when time.Time) Event {
	id := uuid.NewSHA1(uuid.NameSpaceOID, fmt.Appendf(nil, "%q %q %d %s", pair.CourseID, pair.UserID, joined.Rank(), reason.Code))
	before := EnrollmentState{CourseID: pair.CourseID, UserID: pair.UserID, Status: enrollment.Waitlisted, TermID: termID}
	after := before
	after.PassedOver = reason.Code
	e := PassedOver.at(id.String(), when, enrollment.Actor{}, EnrollmentID(pair), before, after)
	e.Payload.Reason = reason.Message
	return e
}
