package notify

import (
	"fmt"
	"strings"

	"registrar/internal/enrollment"
)

// saysDrawn gives each refusal its own sentence, since that is all that most students will read of the draw.
func saysDrawn(s *subject) string {
	var seats, waits, refusals []string
	for _, item := range s.state.Items {
		switch name := s.name(item.CourseID); item.Outcome {
		case enrollment.Confirmed:
			seats = append(seats, name)
		case enrollment.Waitlisted:
			waits = append(waits, name)
		default:
			refusals = append(refusals, fmt.Sprintf(" You did not get %s: %s.", name, strings.TrimSuffix(s.inZone(item.Message), ".")))
		}
	}
	message := fmt.Sprintf("Your place in the draw%s was %d.", s.inTerm(), s.state.Place)
	if len(seats) > 0 {
		message += " You got " + listed(seats) + "."
	}
	if len(waits) > 0 {
		message += " You are on the waitlist for " + listed(waits) + "."
	}
	return message + strings.Join(refusals, "")
}
