package enrollment

import "fmt"

// Code says why a request was refused. Clients see these values.
type Code string

// The refusals.
const (
	InvalidRequest        Code = "INVALID_REQUEST"
	CourseFull            Code = "COURSE_FULL"
	AlreadyEnrolled       Code = "ALREADY_ENROLLED"
	NotEnrolled           Code = "NOT_ENROLLED"
	AlreadyWaitlisted     Code = "ALREADY_WAITLISTED"
	WaitlistFull          Code = "WAITLIST_FULL"
	NotOpenYet            Code = "NOT_OPEN_YET"
	RegistrationClosed    Code = "REGISTRATION_CLOSED"
	DropDeadlinePassed    Code = "DROP_DEADLINE_PASSED"
	OnHold                Code = "ON_HOLD"
	CreditLimit           Code = "CREDIT_LIMIT"
	TimeConflict          Code = "TIME_CONFLICT"
	SameCourse            Code = "SAME_COURSE"
	LinkRequired          Code = "LINK_REQUIRED"
	PrerequisiteMissing   Code = "PREREQUISITE_MISSING"
	Restricted            Code = "RESTRICTED"
	ConsentRequired       Code = "CONSENT_REQUIRED"
	SeatsReserved         Code = "SEATS_RESERVED"
	DrawRunning           Code = "DRAW_RUNNING"
	NothingEnrolled       Code = "NOTHING_ENROLLED"
	OfferExpired          Code = "OFFER_EXPIRED"
	TermArchived          Code = "TERM_ARCHIVED"
	Unauthenticated       Code = "UNAUTHENTICATED"
	Forbidden             Code = "FORBIDDEN"
	NotFound              Code = "NOT_FOUND"
	CourseNotFound        Code = "COURSE_NOT_FOUND"
	UserNotFound          Code = "USER_NOT_FOUND"
	DuplicateRequest      Code = "DUPLICATE_REQUEST"
	KeyReused             Code = "KEY_REUSED"
	AlreadyExists         Code = "ALREADY_EXISTS"
	CapacityBelowEnrolled Code = "CAPACITY_BELOW_ENROLLED"
	LastAdmin             Code = "LAST_ADMIN"
	UserErased            Code = "USER_ERASED"
	TermLocked            Code = "TERM_LOCKED"
	StatusChanged         Code = "STATUS_CHANGED"
	EditedMeanwhile       Code = "EDITED_MEANWHILE"
	CursorExpired         Code = "CURSOR_EXPIRED"
	TooLarge              Code = "TOO_LARGE"
	RateLimited           Code = "RATE_LIMITED"
	Unavailable           Code = "UNAVAILABLE"
	Internal              Code = "INTERNAL"
)

// ErrInternal is all that a client learns of a defect. Its cause goes to the log.
var ErrInternal = Refuse(Internal, "Something went wrong on our side")

// Refusal is a decision against a request. Any other error means that nothing was decided.
type Refusal struct {
	Code    Code
	Message string
	// RetryAfterSeconds goes with RateLimited and Unavailable.
	RetryAfterSeconds int
	// Original goes with DuplicateRequest: the first request's refusal, or empty if it was accepted.
	Original Code
}

func (r *Refusal) Error() string { return r.Message }

// Refuse returns a Refusal whose message is a sentence for the user.
func Refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Retry returns a Refusal that decides nothing: the request may be sent again in a second.
func Retry(format string, args ...any) *Refusal {
	return &Refusal{Code: Unavailable, Message: fmt.Sprintf(format, args...), RetryAfterSeconds: 1}
}
