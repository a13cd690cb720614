package checker

import "maps"

// Draw is what is known of one that has ended, whose students have done nothing else.
type Draw struct {
	// Entries are each student's outcomes, as they were stored before any was marked as applied.
	Entries map[string][]Told
	// Events has each event once, however often it was delivered.
	Events []Event
	Marked bool
}

// Event is one about an enrollment or a cart.
type Event struct{ Action, EntityID string }

var drawActions = map[string]string{Confirmed: "DRAW_ENROLL", Waitlisted: "DRAW_WAITLIST"}

// CheckDraw returns the violations that Check can't see, since it knows no draw.
func CheckDraw(h *History, d Draw) []Violation {
	var v verdict
	rows, surplus := map[string]map[string]string{}, map[Event]int{}
	for _, row := range h.Rows {
		if rows[row.Student] == nil {
			rows[row.Student] = map[string]string{}
		}
		rows[row.Student][row.Course] = row.Status
	}
	for student, told := range d.Entries {
		if !maps.Equal(rows[student], given(told)) {
			v.add(NotAsDrawn, "%s has %v, and was drawn %v", student, rows[student], told)
		}
		delete(rows, student)
		surplus[Event{"DRAW_RESULT", student}]--
		for course, status := range given(told) {
			surplus[Event{drawActions[status], course + ":" + student}]--
		}
	}
	for student, courses := range rows {
		v.add(NotAsDrawn, "%s has %v, and no entry", student, courses)
	}
	for _, e := range d.Events {
		surplus[e]++
	}
	for e, n := range surplus {
		if n != 0 {
			v.add(WrongEvents, "%+d of %+v", n, e)
		}
	}
	if d.Marked {
		v.add(StillMarked, "%s", h.Term.ID)
	}
	return v
}
