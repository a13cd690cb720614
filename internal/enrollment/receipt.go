package enrollment

import "time"

// Receipt is a refusal that a student got for a course, with its repeats.
type Receipt struct {
	UserID   string `json:"userId"`
	CourseID string `json:"courseId"`
	Reason
	// First and Last are when the student asked.
	First time.Time `json:"first"`
	Last  time.Time `json:"last"`
	Count int       `json:"count"`
}

// Refusals yields each choice of a cart that was refused. One whose list the student joined is not.
func Refusals(wishes []Wish, outcomes []Outcome) func(func(courseID string, reason Reason) bool) {
	return func(yield func(string, Reason) bool) {
		for i, o := range outcomes {
			for n, reason := range o.Reasons {
				if (n > 0 || o.Status != Waitlisted) && !yield(wishes[i].Nth(n).CourseID, reason) {
					return
				}
			}
		}
	}
}
