package event

import (
	"cmp"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
)

// The domain topics, without the prefix.
const (
	EnrollmentsTopic = "registrar.enrollments"
	CoursesTopic     = "registrar.courses"
	UsersTopic       = "registrar.users"
	// AuditTopic is for events of no domain. Other systems publish to it too.
	AuditTopic = "audit.events"
)

// Topics lists the domain topics.
var Topics = []string{EnrollmentsTopic, CoursesTopic, UsersTopic, AuditTopic}

// Outgoing is an event, encoded and addressed.
type Outgoing struct {
	Topic string
	Key   []byte
	Value []byte
	// ID and Type repeat those in Value.
	ID, Type string
}

func topicOf(entityType, entityID string) string {
	if entityType == Imported.EntityType {
		entityType = entityID // What was imported.
	}
	switch entityType {
	case "Enrollment", "enrollments":
		return EnrollmentsTopic
	case "Course", "Term", "Pool", "courses":
		return CoursesTopic
	case "User", "Standing", "Hold", "Permit", "Completions", "Cart", "Calendar", "Preferences", "users", "standings", "holds", "completions":
		return UsersTopic
	}
	return AuditTopic
}

// AppendReadyMade appends the events in a journal row of events.
func AppendReadyMade(to []Outgoing, body []byte) ([]Outgoing, error) {
	var events []json.RawMessage
	if err := json.Unmarshal(body, &events); err != nil {
		return nil, err
	}
	for _, encoded := range events {
		var e struct {
			ID      string `json:"eventId"`
			Type    string `json:"eventType"`
			Payload struct {
				EntityType string `json:"entityType"`
				EntityID   string `json:"entityId"`
			} `json:"payload"`
		}
		if err := json.Unmarshal(encoded, &e); err != nil {
			return nil, err
		}
		to = append(to, Outgoing{topicOf(e.Payload.EntityType, e.Payload.EntityID), []byte(e.Payload.EntityID), encoded, e.ID, e.Type})
	}
	return to, nil
}

// AppendChanges appends an event for each move in a journal row of changes. The same row always gives
// the same events.
func AppendChanges(to []Outgoing, body []byte) ([]Outgoing, error) {
	journaled, err := DecodeJournaled(body)
	if err != nil {
		return nil, err
	}
	for _, j := range journaled {
		for i := range j.Moves {
			if !j.makesEvent(i) {
				continue
			}
			e := ofMove(j, i)
			to = append(to, Outgoing{EnrollmentsTopic, []byte(e.Payload.EntityID), Encode(&e), e.ID, e.Type})
		}
	}
	return to, nil
}

func (j *Journaled) makesEvent(nth int) bool {
	move, effect := &j.Moves[nth], j.Effects[nth]
	if effect == Effect(move.Status) {
		return !move.Repeats() && move.Status != enrollment.Cancelled
	}
	return effect != Parked && (effect != Superseded || !move.Repeats())
}

func ofMove(j Journaled, nth int) Event {
	change, move, effect := j.Change, j.Moves[nth], j.Effects[nth]
	after := &EnrollmentState{CourseID: move.CourseID, UserID: change.UserID, Status: move.Status, TermID: move.TermID, Credits: move.Credits}
	if move.Status != enrollment.Cancelled {
		after.Replaces, after.With, after.Seat, after.Permits = move.Replaces, move.With, move.Seat, move.Permits
		after.OfferExpiresAt = enrollment.Moment(move.OfferExpiresAt)
	}
	after.Checkout = checkoutLedBy(change, nth)
	kind := kindOf(change.Cause, move.Status, effect)
	switch kind {
	case Promoted:
		after.With, after.Replaces = promotedWith(j, nth)
	case StaffEnrolled, StaffDropped, OfferExpired:
		j.nameTheRest(nth, after)
	}
	var before any
	if effect != Created && effect != Superseded {
		state := &EnrollmentState{CourseID: move.CourseID, UserID: change.UserID, Status: enrollment.Status(effect), TermID: move.TermID}
		if before = state; move.CreditsBefore != nil {
			state.Credits = *move.CreditsBefore
		}
	}
	// If it overtook the add, it is what enrolled the student.
	if move.CreditsBefore != nil && (effect == Effect(move.Status) || effect == Superseded) {
		kind = CreditsChanged
	}
	e := kind.at(change.EventID(nth), change.Time, change.Actor, EnrollmentID(change.Pair(move)), before, after)
	e.Payload.Reason, e.Payload.Superseded = change.Reason, effect == Superseded
	return e
}

// promotedWith lists the other seats that a promotion gave, and the one given up for this seat or else for its set.
func promotedWith(j Journaled, nth int) (with []string, replaces string) {
	replaces = j.Moves[nth].Replaces
	for i, move := range j.Moves {
		if move.Status != enrollment.Confirmed || move.Repeats() {
			continue
		}
		if replaces = cmp.Or(replaces, move.Replaces); i != nth && j.Effects[i] != Superseded {
			with = append(with, move.CourseID)
		}
	}
	return with, replaces
}

func kindOf(cause enrollment.Cause, status enrollment.Status, effect Effect) Kind {
	staff := cause == enrollment.ByStaff || cause == enrollment.ByReplay || cause == enrollment.ByImport
	switch {
	case status == enrollment.Offered:
		return Offered
	case cause == enrollment.ByExpiry && status == enrollment.Cancelled && effect != Effect(enrollment.Confirmed):
		return OfferExpired
	case status == enrollment.Waitlisted && cause == enrollment.ByDraw:
		return DrawnToWait
	case status == enrollment.Confirmed && cause == enrollment.ByDraw:
		return Drawn
	case status == enrollment.Waitlisted:
		return JoinedWaitlist
	case status == enrollment.Confirmed && cause == enrollment.ByImport:
		return MovedIn
	case status == enrollment.Confirmed && staff:
		return StaffEnrolled
	case status == enrollment.Confirmed && cause == enrollment.ByPromotion:
		return Promoted
	case status == enrollment.Confirmed:
		return Enrolled
	case staff:
		return StaffDropped
	case cause == enrollment.ByUserRemoval:
		return Released
	case effect == Effect(enrollment.Waitlisted):
		return LeftWaitlist
	case effect == Effect(enrollment.Offered):
		return OfferDeclined
	}
	return Dropped
}
