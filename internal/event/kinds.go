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

	TermSet     = Kind{"term.set", "SET_TERM", "Term"}
	StandingSet = Kind{"standing.set", "SET_STANDING", "Standing"}

	// An import is one of these, beside an event for each row that it changed.
	Imported = Kind{"import.completed", "IMPORT", "Import"}

	DeadLetterReplayed = Kind{"deadletter.replayed", "REPLAY_DEAD_LETTER", "DeadLetter"}
	DeadLetterPurged   = Kind{"deadletter.purged", "PURGE_DEAD_LETTER", "DeadLetter"}
)

// PassedOver happens when a free seat goes past a waiting student.
var PassedOver = Kind{"enrollment.passed_over", "PASS_OVER", "Enrollment"}
