package event

import "time"

// What happens to the address of a calendar, whose entity is its user.
var (
	CalendarIssued  = Kind{"calendar.issued", "ISSUE_CALENDAR", "Calendar"}
	CalendarRevoked = Kind{"calendar.revoked", "REVOKE_CALENDAR", "Calendar"}
)

// CalendarState has nothing of the address, which is a secret.
type CalendarState struct {
	UserID   string    `json:"userId"`
	IssuedAt time.Time `json:"issuedAt"`
}
