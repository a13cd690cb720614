package ledger

import (
	"cmp"
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// About says for which courses Prospects must know whether a student is eligible. The zero About is for none.
type About struct {
	All      bool
	CourseID string
}

// reserveCounts is the counters of all the courses with reserves, as one search read them.
type reserveCounts struct {
	catalog  *catalogCopy
	counters map[rules.Counter]int
	readAt   time.Time
}

// reservesFor is how old they may be when a whole campus searches.
const reservesFor = 2 * time.Second

// Prospects reads at once all that is needed to judge a student against some courses. It asks for the cart last,
// so that the caller can read that meanwhile.
func (l *Ledger) Prospects(ctx context.Context, userID string, cart func() ([]enrollment.Wish, error), about About) (*rules.Prospects, error) {
	now, last := time.Now(), l.lastReserves.Load()
	crowded := about.All && !l.exactReserves.Allow() && last != nil && now.Sub(last.readAt) < reservesFor
	v, err := l.read(ctx, 1, func(v *view) {
		v.askAll(userID)
		v.students[userID].judged = true
		switch {
		case !about.All:
			v.askCounters(about.CourseID)
		case crowded && last.catalog == v.catalog:
			v.Counters = last.counters // Prospects only read them.
		default:
			for _, course := range v.catalog.reserving {
				v.askCounters(course.ID)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(v.damage(), l.stillIn(ctx, v.catalog.version.epoch)); err != nil {
		return nil, err
	}
	if about.All && len(v.counters) > 0 {
		l.lastReserves.Store(&reserveCounts{v.catalog, v.Counters, now})
	}
	student := &v.students[userID].Student
	if student.Role != enrollment.Student {
		return nil, enrollment.Refuse(enrollment.UserNotFound, "Student %s was not found", userID)
	}
	wishes, err := cart()
	return v.Prospects(student, wishes), err
}
