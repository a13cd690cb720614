package checker

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheCheckerSeesADrawThatIsNotAppliedOnce(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil func(*History, *Draw)
		want  []Rule
	}{
		"sound":                {func(*History, *Draw) {}, nil},
		"a seat is missing":    {func(h *History, _ *Draw) { h.Rows = h.Rows[1:] }, []Rule{NotAsDrawn}},
		"a wait became a seat": {func(h *History, _ *Draw) { h.Rows[1].Status = Confirmed }, []Rule{NotAsDrawn}},
		"a refusal became a seat": {func(h *History, _ *Draw) {
			h.Rows = append(h.Rows, Row{Student: "cat", Course: "A", Status: Confirmed})
		}, []Rule{NotAsDrawn}},
		"a seat with no entry": {func(h *History, _ *Draw) {
			h.Rows = append(h.Rows, Row{Student: "dan", Course: "A", Status: Confirmed})
		}, []Rule{NotAsDrawn}},
		"a seat has no event":     {func(_ *History, d *Draw) { d.Events = d.Events[1:] }, []Rule{WrongEvents}},
		"a seat has two events":   {func(_ *History, d *Draw) { d.Events = append(d.Events, d.Events[0]) }, []Rule{WrongEvents}},
		"a student is not told":   {func(_ *History, d *Draw) { d.Events = d.Events[:4] }, []Rule{WrongEvents}},
		"a student is told twice": {func(_ *History, d *Draw) { d.Events = append(d.Events, d.Events[4]) }, []Rule{WrongEvents}},
		"the term stays marked":   {func(_ *History, d *Draw) { d.Marked = true }, []Rule{StillMarked}},
	} {
		h := &History{Rows: []Row{{Student: "ann", Course: "A", Status: Confirmed}, {Student: "bob", Course: "A", Status: Waitlisted}}}
		d := Draw{
			Entries: map[string][]Told{"ann": {{"A", Confirmed, ""}}, "bob": {{"A", Waitlisted, ""}}, "cat": {{"A", Refused, "COURSE_FULL"}}},
			Events:  []Event{{"DRAW_ENROLL", "A:ann"}, {"DRAW_WAITLIST", "A:bob"}, {"DRAW_RESULT", "ann"}, {"DRAW_RESULT", "bob"}, {"DRAW_RESULT", "cat"}},
		}
		tc.spoil(h, &d)
		var broken []Rule
		for _, violation := range CheckDraw(h, d) {
			broken = append(broken, violation.Rule)
		}
		assert.Equal(t, tc.want, broken, name)
	}
}
