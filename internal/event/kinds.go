package event

// Kind is one thing that can happen to an entity.
type Kind struct {
	Type       string
	Action     string
	EntityType string
}

// What admins do.
var (
	CourseCreated  = Kind{"course.created", "CREATE_COURSE", "Course"}
	CourseUpdated  = Kind{"course.updated", "UPDATE_COURSE", "Course"}
	CourseRemoved  = Kind{"course.removed", "REMOVE_COURSE", "Course"}
	CourseRestored = Kind{"course.restored", "RESTORE_COURSE", "Course"}

	UserCreated  = Kind{"user.created", "CREATE_USER", "User"}
	UserUpdated  = Kind{"user.updated", "UPDATE_USER", "User"}
	UserRemoved  = Kind{"user.removed", "REMOVE_USER", "User"}
	UserRestored = Kind{"user.restored", "RESTORE_USER", "User"}
	UserErased   = Kind{"user.erased", "ERASE_USER", "User"}
	UserExported = Kind{"user.exported", "EXPORT_USER", "User"}

	TermSet     = Kind{"term.set", "SET_TERM", "Term"}
	TermDeleted = Kind{"term.deleted", "DELETE_TERM", "Term"}
	StandingSet = Kind{"standing.set", "SET_STANDING", "Standing"}

	// The entity of these is the student.
	HoldPlaced     = Kind{"hold.placed", "PLACE_HOLD", "Hold"}
	HoldLifted     = Kind{"hold.lifted", "LIFT_HOLD", "Hold"}
	PermitGranted  = Kind{"permit.granted", "GRANT_PERMIT", "Permit"}
	PermitRevoked  = Kind{"permit.revoked", "REVOKE_PERMIT", "Permit"}
	CompletionsSet = Kind{"completions.set", "SET_COMPLETIONS", "Completions"}

	PoolSet = Kind{"pool.set", "SET_POOL", "Pool"}

	// The steps of archiving a term, and of undoing that.
	TermArchiving  = Kind{"term.archiving", "BEGIN_ARCHIVE_TERM", "Term"}
	TermArchived   = Kind{"term.archived", "ARCHIVE_TERM", "Term"}
	TermRestoring  = Kind{"term.restoring", "BEGIN_UNARCHIVE_TERM", "Term"}
	TermUnarchived = Kind{"term.unarchived", "UNARCHIVE_TERM", "Term"}

	// The steps of a draw.
	DrawScheduled = Kind{"draw.scheduled", "SCHEDULE_DRAW", "Term"}
	DrawCancelled = Kind{"draw.cancelled", "CANCEL_DRAW", "Term"}
	DrawBegan     = Kind{"draw.began", "BEGIN_DRAW", "Term"}
	DrawEnded     = Kind{"draw.ended", "END_DRAW", "Term"}

	// Each of these sums up a workflow, beside an event for each course or enrollment that it changed.
	TermRolledOver  = Kind{"term.rolled_over", "ROLL_OVER_TERM", "Term"}
	CourseCancelled = Kind{"course.cancelled", "CANCEL_COURSE", "Course"}

	// An import is one of these, beside an event for each row that it changed.
	Imported = Kind{"import.completed", "IMPORT", "Import"}

	DeadLetterReplayed = Kind{"deadletter.replayed", "REPLAY_DEAD_LETTER", "DeadLetter"}
	DeadLetterPurged   = Kind{"deadletter.purged", "PURGE_DEAD_LETTER", "DeadLetter"}
)

// What happens to an enrollment. Who brought it about is part of the kind, so that a consumer can skip
// what students did themselves without decoding it.
var (
	Enrolled       = Kind{"enrollment.confirmed", "ENROLL", "Enrollment"}
	Dropped        = Kind{"enrollment.dropped", "DROP", "Enrollment"}
	JoinedWaitlist = Kind{"enrollment.waitlisted", "JOIN_WAITLIST", "Enrollment"}
	LeftWaitlist   = Kind{"enrollment.left_waitlist", "LEAVE_WAITLIST", "Enrollment"}
	StaffEnrolled  = Kind{"enrollment.confirmed_by_staff", "STAFF_ENROLL", "Enrollment"}
	StaffDropped   = Kind{"enrollment.dropped_by_staff", "STAFF_DROP", "Enrollment"}
	Promoted       = Kind{"enrollment.promoted", "PROMOTE", "Enrollment"}
	CreditsChanged = Kind{"enrollment.credits_changed", "CHANGE_CREDITS", "Enrollment"}
	// MovedIn is a staff enrollment that an import made, and that is no news to its student.
	MovedIn     = Kind{"enrollment.imported", "IMPORT_ENROLL", "Enrollment"}
	Drawn       = Kind{"enrollment.drawn", "DRAW_ENROLL", "Enrollment"}
	DrawnToWait = Kind{"enrollment.waitlisted_by_draw", "DRAW_WAITLIST", "Enrollment"}
	// The steps of an offer. Accepting it is Enrolled.
	Offered       = Kind{"enrollment.offered", "OFFER", "Enrollment"}
	OfferEnding   = Kind{"enrollment.offer_ending", "REMIND_OF_OFFER", "Enrollment"}
	OfferDeclined = Kind{"enrollment.offer_declined", "DECLINE_OFFER", "Enrollment"}
	OfferExpired  = Kind{"enrollment.offer_expired", "EXPIRE_OFFER", "Enrollment"}
	// Released follows the removal of a user.
	Released = Kind{"enrollment.released", "RELEASE", "Enrollment"}
	// PassedOver happens when a free seat goes past a waiting student.
	PassedOver = Kind{"enrollment.passed_over", "PASS_OVER", "Enrollment"}
)

// What happens to a cart, whose entity is its student.
var (
	CartSaved  = Kind{"cart.saved", "SAVE_CART", "Cart"}
	DrawResult = Kind{"cart.drawn", "DRAW_RESULT", "Cart"}
)

// What happens to mail. The entity of preferences is their user.
var (
	PreferencesSet = Kind{"preferences.set", "SET_PREFERENCES", "Preferences"}
	MailRetried    = Kind{"mail.retried", "RETRY_MAIL", "Mail"}
)

// DeadLettersParked happens once for each batch that left new dead letters.
var DeadLettersParked = Kind{"deadletter.parked", "PARK_DEAD_LETTERS", "DeadLetter"}
