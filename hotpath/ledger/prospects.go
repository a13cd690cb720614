package ledger

import (
	"cmp"
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// Prospects reads at once all that is needed to judge a student against the courses that about picks.
func (l *Ledger) Prospects(ctx context.Context, userID string, cart []enrollment.Wish, about func(*rules.Course) bool) (*rules.Prospects, error) {
	v, err := l.read(ctx, 1, func(v *view) {
		v.askAll(userID)
		v.students[userID].judged = true
		for id, course := range v.Courses {
			if len(course.Reserves) > 0 && about(course) {
				v.askCounters(id)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(v.damage(), l.stillIn(ctx, v.catalog.version.epoch)); err != nil {
		return nil, err
	}
	student := &v.students[userID].Student
	if student.Role != enrollment.Student {
		return nil, enrollment.Refuse(enrollment.UserNotFound, "Student %s was not found", userID)
	}
	return v.Prospects(student, cart), nil
}
