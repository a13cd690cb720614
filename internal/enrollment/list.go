package enrollment

// List is all of one student's completions, holds or permits. Both stores keep it whole, so that a decision reads one value.
type List[T any] struct {
	UserID string `json:"userId"`
	Items  []T    `json:"items"`
}

// The most that one student may have.
const (
	MaxCompletions = 500
	MaxHolds       = 50
	MaxPermits     = 100
)
