package e2e_test

import (
	"github.com/stretchr/testify/assert"

	"registrar/activities"
	"registrar/api/client"
)

// testCancelOutwaitsDraw begins a draw after a course is removed, and before its students are moved.
func testCancelOutwaitsDraw(c campus) {
	term, s := c.term("TERM", client.TermRules{}), c.students(2)
	cancelled, target := c.section("CANCELLED", 2, fields{}), c.section("TARGET", 2, fields{})
	c.fill(cancelled, s...)
	listing := c.gate("INSERT", "cancelled_places", "NEW.course_id = '"+cancelled+"'")
	storing := c.gate("UPDATE", "draws", "NEW.term_id = '"+term+"' AND NEW.totals IS NOT NULL")
	cancel := c.cancel(cancelled, target)
	listing.awaitCaller()
	c.startDraw(fields{})
	storing.awaitCaller()
	listing.open()
	awaitValue(c, "Move those who fit", func() string { return c.jobState(cancel.workflowID()).Progress.Step })
	storing.open()
	assert.Equal(c.t, 2, resultOf[activities.Cancelled](cancel).Moved)
	c.awaitSeats(target, s...)
}
