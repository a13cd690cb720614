package ledger

import (
	"fmt"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

var plainMessages = map[enrollment.Code]string{
	enrollment.CourseFull:        "Course is full",
	enrollment.AlreadyEnrolled:   "User is already enrolled in this course",
	enrollment.AlreadyWaitlisted: "User is already on this course's waitlist",
	enrollment.WaitlistFull:      "Course is full, and its waitlist has no room",
	enrollment.DuplicateRequest:  "Conflict: Request already processed or in progress",
	enrollment.KeyReused:         "This Idempotency-Key was already used for a different request",
	enrollment.Unauthenticated:   "Unknown or removed user",
	enrollment.Forbidden:         "Only students enroll themselves, and only admins enroll others",
	enrollment.RateLimited:       "Too many requests",
}

// explain turns a script's code and detail into a sentence.
func explain(code enrollment.Code, detail string) *enrollment.Refusal {
	refusal := &enrollment.Refusal{Code: code, Message: plainMessages[code]}
	first, second, _ := strings.Cut(detail, us)
	when := func() string { return instant(detail).Format(time.RFC3339) }
	switch code { //nolint:exhaustive // The other codes have no detail.
	case enrollment.RateLimited:
		refusal.RetryAfterSeconds = int((integer(detail) + 999) / 1000)
	case enrollment.CourseNotFound:
		refusal.Message = fmt.Sprintf("Course %s was not found", detail)
	case enrollment.UserNotFound:
		refusal.Message = fmt.Sprintf("Student %s was not found", detail)
	case enrollment.NotEnrolled:
		refusal.Message = "User is not enrolled in " + detail
	case enrollment.NotOpenYet:
		refusal.Message = "Registration opens at " + when()
	case enrollment.RegistrationClosed:
		refusal.Message = "Registration closed at " + when()
	case enrollment.DropDeadlinePassed:
		refusal.Message = "The drop deadline passed at " + when()
	case enrollment.OnHold:
		refusal.Message = "Registration is on hold: " + detail
	case enrollment.CreditLimit:
		refusal.Message = fmt.Sprintf("This course would make %g credits, and the limit is %g",
			float64(integer(first))/100, float64(integer(second))/100)
	case enrollment.TimeConflict:
		refusal.Message = fmt.Sprintf("This course meets at the same time as %s (%s)", first, second)
	}
	return refusal
}
