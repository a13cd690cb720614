package notify

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

// step is a move, and what Postgres had before it.
type step struct {
	course string
	from   event.Effect
	to     enrollment.Status
}

func messagesOf(t *testing.T, cause enrollment.Cause, steps []step) (messages []string) {
	t.Helper()
	change := &enrollment.Change{Version: enrollment.Format, Stamp: enrollment.Stamp{Epoch: 1, Seq: 1}, Time: time.Now(), UserID: "u", Cause: cause}
	var effects []event.Effect
	for _, s := range steps {
		change.Moves, effects = append(change.Moves, enrollment.Move{CourseID: s.course, Status: s.to}), append(effects, s.from)
	}
	events, err := event.AppendChanges(nil, event.EncodeJournaled([]event.Journaled{{Record: event.RecordOf(change), Effects: effects}}))
	require.NoError(t, err)
	require.Len(t, events, len(steps), "the audit trail keeps an entry for each course")
	for _, e := range events {
		received, err := event.Delivery{Topic: e.Topic, Value: e.Value}.Decode()
		require.NoError(t, err)
		if r, s := match(&received); r != nil {
			s.catalog = &catalog{}
			messages = append(messages, r.notice(s).Message)
		}
	}
	return messages
}

func TestAChangeOfSeveralCoursesIsToldOnce(t *testing.T) {
	const (
		seated, waiting, offered = event.Effect(enrollment.Confirmed), event.Effect(enrollment.Waitlisted), event.Effect(enrollment.Offered)
		in, out                  = enrollment.Confirmed, enrollment.Cancelled
	)
	for name, tc := range map[string]struct {
		cause enrollment.Cause
		steps []step
		want  []string
	}{
		"a set's offer runs out": {
			enrollment.ByExpiry,
			[]step{{"LEC", offered, out}, {"LAB", offered, out}},
			[]string{"The offer of a seat in LAB and LEC has run out, and you are off its waitlist."},
		},
		"staff enroll in a set": {
			enrollment.ByStaff, []step{{"LEC", event.Created, in}, {"LAB", event.Created, in}}, []string{"Staff enrolled you in LAB and LEC."},
		},
		"staff drop a set": {
			enrollment.ByStaff, []step{{"LEC", seated, out}, {"LAB", seated, out}}, []string{"Staff dropped you from LAB and LEC."},
		},
		"staff swap sets": {
			enrollment.ByStaff,
			[]step{{"L2", event.Created, in}, {"B2", event.Created, in}, {"L1", seated, out}, {"B1", seated, out}},
			[]string{"Staff enrolled you in B2 and L2. It replaces L1 and B1."},
		},
		"a wait that a swap ends is no seat replaced": {
			enrollment.ByStaff,
			[]step{{"NEW", event.Created, in}, {"OLD", seated, out}, {"LAB", waiting, out}},
			[]string{"Staff enrolled you in NEW. It replaces OLD.", "Staff dropped you from LAB."},
		},
		"the drop is told if the new seat never held": {
			enrollment.ByStaff, []step{{"NEW", event.Superseded, in}, {"OLD", seated, out}}, []string{"Staff dropped you from OLD."},
		},
		"a course that was overtaken does not silence the rest": {
			enrollment.ByExpiry,
			[]step{{"LEC", offered, out}, {"LAB", event.Superseded, out}},
			[]string{"The offer of a seat in LEC has run out, and you are off its waitlist."},
		},
	} {
		assert.Equal(t, tc.want, messagesOf(t, tc.cause, tc.steps), name)
	}
}
